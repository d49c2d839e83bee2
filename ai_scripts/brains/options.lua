-- The options of a brain: what a tank script gives, laid over the brain's defaults.
--
-- A mistake is an error at load that blames the tank script's line, and a misspelt name comes with
-- the nearest valid one.

local declare = require("lib.declare")

local AMOUNT = declare.field_type("a number, 0 or more", function(value)
  return declare.is_number(value) and value >= 0 and value < math.huge
end)

-- Enough for this file, a brain, the script, and the calls of `require` between them.
local LEVELS_SEARCHED = 8

---The line outside `brains/` that is loading this file, through a brain.
---@return string
local function requiring_line()
  for level = 1, LEVELS_SEARCHED do
    local where = bjs.where(level)
    if where ~= "?" and not where:find("^brains/") then
      return where
    end
  end
  return "?"
end

-- A brain that the script returns uncalled is called by the game, when no line of the script is left to blame.
local required_at = requiring_line()

---Checks the options that a brain was given, and fills in the rest. The brain must call it directly.
---@generic T: table
---@param brain string The brain's name.
---@param defaults T Every option, each a number or a boolean. One that ends in `_below` or `_at` is a share.
---@param given T?
---@param removed? table<string, string> Options that the brain no longer has, each with why.
---@return T
local function with_defaults(brain, defaults, given, removed)
  -- Level 1 is this function, 2 is the brain and 3 is the tank script.
  local subject = { kind = "brain", name = brain, where = bjs.where(3) }
  if subject.where == "?" and declare.is_tank(given) then
    subject.where = required_at
    declare.fail(subject, 'it was not called; call it with its options, such as {}: return require("brains.'
      .. brain .. '") {}')
  end
  declare.not_tank(subject, given)
  if given ~= nil and type(given) ~= "table" then
    declare.fail(subject, "expected { ... } with its options, got " .. declare.describe(given))
  end
  for name, why in pairs(removed or {}) do
    if given and given[name] ~= nil then
      declare.fail(subject, "`" .. name .. "` has been removed: " .. why .. ". Delete it from this script")
    end
  end
  local types, options = {}, {}
  for name, default in pairs(defaults) do
    local number = (name:find("_below$") or name:find("_at$")) and declare.SHARE or AMOUNT
    types[name], options[name] = type(default) == "boolean" and declare.FLAG or number, default
  end
  declare.fields(subject, given or {}, types)
  for name, value in pairs(given or {}) do
    options[name] = value
  end
  return options
end

return with_defaults
