-- Checks on declarations such as `rule "flee" { ... }`. A mistake is an error at load that starts
-- with the file and line of the faulty declaration, never with a line of the toolkit.

local factory = require("lib.factory")
local wording = require("lib.wording")

local declare = {}

---What an error is about. Every node is one.
---@class Subject
---@field kind string Such as `"rule"` or `"machine"`.
---@field name string The name it was declared with.
---@field where string Its declaration, as `"file.lua:12"`.

---What a field of a declaration may hold.
---@class FieldType
---@field expects string As an error puts it: `"a function"`.
---@field accepts fun(value: any): boolean
---@field choices string[]? The valid strings, when there are only a few.

---Raises an error that blames a declaration.
---@param subject Subject
---@param problem string
function declare.fail(subject, problem)
  local title = subject.name == "" and subject.kind or subject.kind .. " " .. wording.quote(subject.name)
  error(subject.where .. ": " .. title .. ": " .. problem, 0)
end

---@param subject Subject
local function fail_without_body(subject)
  declare.fail(subject, "its body is missing; write { ... } after the name")
end

-- What `rule "flee"` returns while it waits for its `{ ... }`. It is a callable table, not a
-- closure, so that a forgotten body can be told from a plain function and blamed on its own line.
local Unfinished = { check = fail_without_body, tick = fail_without_body, reset = fail_without_body }
Unfinished.__index = Unfinished

function Unfinished:__call(body)
  if type(body) ~= "table" or getmetatable(body) then
    declare.fail(self, "expected { ... } after the name, got " .. declare.describe(body))
  end
  return self.build({ kind = self.kind, name = self.name, where = self.where }, body)
end

---The first half of a declaration. Calling it with the body finishes it.
---@param subject Subject
---@param build fun(subject: Subject, body: table): any
---@return any
function declare.unfinished(subject, build)
  return setmetatable({ kind = subject.kind, name = subject.name, where = subject.where, build = build }, Unfinished)
end

---Fails if a value is a declaration whose body was forgotten.
---@param value any
function declare.finished(value)
  if getmetatable(value) == Unfinished then
    fail_without_body(value)
  end
end

---Fails if a value is a function that makes nodes, given where its result is wanted.
---@param subject Subject
---@param what string The value's part in the declaration.
---@param value any
function declare.called(subject, what, value)
  local example = factory.example(value)
  if example then
    declare.fail(subject, what .. " is " .. example:match("^[%w_.]*") .. ", which was not called; call it, as in "
      .. example)
  end
end

---Whether a value is the tank.
---@param value any
---@return boolean
function declare.is_tank(value)
  return type(value) == "table" and value.go_to ~= nil
end

---Fails if a function that makes nodes was given the tank, as though it did the thinking itself.
---@param subject Subject The call of that function.
---@param value any Its argument.
function declare.not_tank(subject, value)
  if declare.is_tank(value) then
    local problem = "it was given the tank, but it only makes a node; call it with its own arguments, and use the node"
    -- With no line of the script running, the function is itself the brain.
    if subject.where == "?" then
      error((subject.name == "" and subject.kind or subject.name) .. ": " .. problem, 0)
    end
    declare.fail(subject, problem)
  end
end

---A wrong value, as an error shows it.
---@param value any
---@return string
function declare.describe(value)
  if type(value) == "table" and type(value.kind) == "string" and type(value.name) == "string" then
    return value.kind .. " " .. wording.quote(value.name)
  elseif type(value) == "table" or type(value) == "function" then
    return "a " .. type(value)
  end
  return type(value) == "string" and wording.quote(value) or tostring(value)
end

---@param expects string
---@param accepts fun(value: any): boolean
---@return FieldType
function declare.field_type(expects, accepts)
  return { expects = expects, accepts = accepts }
end

---A field that holds one of a few strings.
---@param choices string[]
---@return FieldType
function declare.one_of(choices)
  local valid = {}
  for _, choice in ipairs(choices) do
    valid[choice] = true
  end
  local function accepts(value)
    return valid[value] == true
  end
  return { expects = wording.list(choices, "or"), accepts = accepts, choices = choices }
end

---Whether a value is a number that can be compared. NaN is the one number unequal to itself.
---@param value any
---@return boolean
function declare.is_number(value)
  return type(value) == "number" and value == value
end

---For a field that is checked as it is converted, such as an act or a condition.
declare.ANY = declare.field_type("anything", function()
  return true
end)
declare.FLAG = declare.field_type("true or false", function(value)
  return type(value) == "boolean"
end)
declare.FUNCTION = declare.field_type("a function", function(value)
  return type(value) == "function"
end)
declare.NAME = declare.field_type("some text in quotes", function(value)
  return type(value) == "string" and value ~= ""
end)
declare.NUMBER = declare.field_type("a number", declare.is_number)
declare.SECONDS = declare.field_type("a number of seconds, 0 or more", function(value)
  return declare.is_number(value) and value >= 0
end)
declare.SHARE = declare.field_type("a share from 0 to 1", function(value)
  return declare.is_number(value) and value >= 0 and value <= 1
end)
declare.SIGN = declare.field_type("a string", function(value)
  return type(value) == "string"
end)
declare.WEIGHT = declare.field_type("a number above 0", function(value)
  return declare.is_number(value) and value > 0 and value < math.huge
end)
declare.COUNT = declare.field_type("a whole number, 1 or more", function(value)
  return declare.is_number(value) and value >= 1 and value % 1 == 0
end)
declare.RESULT = declare.one_of({ "success", "failure" })

---Fails unless a value is of a type.
---@param subject Subject
---@param what string The value's part in the declaration, such as `"priority"`.
---@param value any
---@param field_type FieldType
function declare.value(subject, what, value, field_type)
  if type(value) == "function" and field_type ~= declare.ANY then
    declare.called(subject, what, value)
  end
  if field_type.accepts(value) then
    return
  end
  if field_type.choices and type(value) == "string" then
    declare.fail(subject, what .. " cannot be " .. wording.quote(value) .. "; "
      .. wording.suggest(value, field_type.choices))
  end
  declare.fail(subject, what .. " must be " .. field_type.expects .. ", got " .. declare.describe(value))
end

---@param subject Subject
---@param key any
---@param fields table<string, FieldType>
local function fail_unknown_field(subject, key, fields)
  local valid = wording.names(fields)
  local advice = #valid > 0 and wording.suggest(tostring(key), valid) or "it takes only a list"
  declare.fail(subject, "unknown field " .. declare.describe(key) .. "; " .. advice)
end

---Checks the named fields of a body, and returns the list of its other items.
---@param subject Subject
---@param body table
---@param fields table<string, FieldType>
---@return any[]
function declare.body(subject, body, fields)
  -- `#body` and `ipairs` may stop at a nil, and would silently lose everything after it.
  local last = 0
  for key, value in pairs(body) do
    if declare.COUNT.accepts(key) then
      last = math.max(last, key)
    elseif fields[key] then
      declare.value(subject, key, value, fields[key])
    else
      fail_unknown_field(subject, key, fields)
    end
  end
  local items = {}
  for i = 1, last do
    if body[i] == nil then
      declare.fail(subject, "item " .. i .. " is nil; is a variable misspelt, or defined further down?")
    end
    declare.finished(body[i])
    items[i] = body[i]
  end
  return items
end

---Checks a body that has named fields only.
---@param subject Subject
---@param body table
---@param fields table<string, FieldType>
function declare.fields(subject, body, fields)
  local stray = declare.body(subject, body, fields)[1]
  if stray ~= nil then
    declare.fail(subject, "every field needs a name, but " .. declare.describe(stray) .. " has none")
  end
end

---Whether a value was made by a declaration of one kind.
---@param value any
---@param kind string
---@return boolean
function declare.is(value, kind)
  return type(value) == "table" and value.kind == kind
end

---Indexes declarations by name, and fails on the second of two that share one.
---@param items Subject[]
---@return table<string, any> by_name
---@return string[] names In the order given.
function declare.unique(items)
  local by_name, names = {}, {}
  for i, item in ipairs(items) do
    -- One node listed twice is for `lib.placement` to report.
    if by_name[item.name] and by_name[item.name] ~= item then
      declare.fail(item, "the name is already used at " .. by_name[item.name].where)
    end
    by_name[item.name], names[i] = item, item.name
  end
  return by_name, names
end

return declare
