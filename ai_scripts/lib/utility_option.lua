-- One option of a utility brain: what it does, and the considerations that say how useful that is now.
-- An option only scores itself; `lib.utility` picks the winner.

local condition = require("lib.condition")
local declare = require("lib.declare")
local node = require("lib.node")
local wording = require("lib.wording")

---@class OptionBody
---@field act Act What it does.
---@field when Test? Unless this holds, it scores 0.
---@field weight number? Multiplies its score, so this is the most that it can score. Defaults to 1.
---@field momentum number? The share that is added to its score while it runs. Defaults to its utility's.
---@field retry number? For how many seconds after failing it gives way to every other option. Defaults to 1.
---@field sign string? What the tank shows while this option runs.
---@field [integer] Consideration

---@class Option: Node
---@field body OptionBody
---@field when Condition?
---@field considerations Consideration[]
---@field act Node
---@field priority number Its last score, with any momentum.
---@field running boolean True from its first tick until its act ends or it is stopped.
---@field failed_at number? When it last failed.
local Option = node.class()
Option.belongs_in = "a utility"

local DEFAULT_RETRY_SECONDS = 1

local FIELDS = {
  act = declare.ANY,
  when = declare.ANY,
  weight = declare.WEIGHT,
  momentum = declare.SHARE,
  retry = declare.SECONDS,
  sign = declare.SIGN,
}

---Gives a score back some of what it lacks. A product of shares shrinks with each factor, so without
---this an option would be marked down for having more considerations. 0 and 1 stay as they are.
---@param score number
---@param count integer How many scores are multiplied.
---@return number
local function compensate(score, count)
  return score + score * (1 - score) * (1 - 1 / count)
end

---Works out this think's score. After a 0, no more considerations are asked.
---@param tank Tank
---@param momentum number Its utility's.
function Option:score(tank, momentum)
  self.released = not self.when or self.when:holds(tank)
  local score = self.released and (self.body.weight or 1) or 0
  for _, consideration in ipairs(self.considerations) do
    if score > 0 then
      score = score * compensate(consideration:score(tank), #self.considerations)
    else
      consideration:skip(tank)
    end
  end
  if self.running then
    score = score * (1 + (self.body.momentum or momentum))
  end
  self.priority = score
end

---Whether it failed so recently that the other options should have their turn.
---@param tank Tank
---@return boolean
function Option:is_resting(tank)
  return self.failed_at ~= nil and not node.reached(tank, self.failed_at + (self.body.retry or DEFAULT_RETRY_SECONDS))
end

---@param tank Tank
---@return Status
function Option:tick(tank)
  local status = self.act:tick(tank)
  self.running = status == "running"
  self.failed_at = status == "failure" and tank.time or nil
  return self:report(status)
end

---@param tank Tank
function Option:stop(tank)
  if self.active then
    self.active, self.running = false, false
    self.act:stop(tank)
  end
end

function Option:forget()
  self.failed_at, self.priority = nil, 0
end

---Its score and what made it: `"heal" scores 0.72 (hurt 0.9, box near 0.7)`.
---@return string
function Option:explain()
  local text = wording.quote(self.name) .. " scores " .. wording.value(self.priority)
  if not self.released then
    return wording.with_value(text, self.when:explain())
  end
  local parts = {}
  for _, consideration in ipairs(self.considerations) do
    if consideration.priority then
      parts[#parts + 1] = consideration.name .. " " .. wording.value(consideration.priority)
    end
  end
  return wording.with_value(text, parts[1] and table.concat(parts, ", "))
end

---@param body OptionBody
---@return string[]
local function list_flags(body)
  local flags = {}
  for _, field in ipairs({ "weight", "momentum", "retry" }) do
    if body[field] then
      flags[#flags + 1] = field .. " " .. wording.value(body[field])
    end
  end
  return flags
end

---@param subject Subject
---@param body OptionBody
---@return Option
local function build(subject, body)
  local self = node.new(Option, subject)
  self.considerations, self.children = declare.body(subject, body, FIELDS), {}
  for i, item in ipairs(self.considerations) do
    if not declare.is(item, "consideration") then
      local advice = declare.is(item, "condition") and "; give a condition as when =" or ""
      declare.fail(subject, "item " .. i .. ' must be consider "name" { ... }, got ' .. declare.describe(item)
        .. advice)
    end
    self.children[i] = item
  end
  if body.act == nil then
    declare.fail(subject, "its act is missing or nil; give it act = a node or a function")
  end
  self.act = node.from(subject, "act", body.act)
  table.insert(self.children, self.act)
  self.body, self.flags, self.sign = body, list_flags(body), body.sign
  self.priority, self.running = 0, false
  if body.when ~= nil then
    self.when = condition.from(subject, "when", body.when)
    self.releaser = self.when.name
  end
  return self
end

---@type fun(name: string): fun(body: OptionBody): Option
local option = node.declarer("option", build)

return { option = option }
