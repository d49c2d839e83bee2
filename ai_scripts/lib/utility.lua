-- Utility scoring. On every think each option scores how useful it would be, and the best one runs.
--
--   utility "survive" {
--     option "heal" {
--       consider "hurt"     { input = senses.life, from = 1, to = 0, curve = curve.power(2) },
--       consider "box near" { input = metres_to_life, from = 100, to = 0 },
--       weight = 2, act = collect "life",
--     },
--     option "roam" { weight = 0.1, act = search() },
--   }
--
-- At most one option runs per think, and never one that scores 0. The utility succeeds when that
-- option's act does, and fails when no option is left to try. The fields are described in
-- `lib.utility_option` and `lib.utility_consideration`, and the curves in `lib.curve`.

local declare = require("lib.declare")
local exports = require("lib.exports")
local node = require("lib.node")
local utility_consideration = require("lib.utility_consideration")
local utility_option = require("lib.utility_option")
local wording = require("lib.wording")

---@class UtilityBody
---@field momentum number? The share that is added to the running option's score, against dithering. Defaults to 0.25.
---@field [integer] Option

---@class Utility: Node
---@field children Option[]
---@field momentum number
---@field current Option? The option that ran in the last think.
local Utility = node.class()

local DEFAULT_MOMENTUM = 0.25

---The option with the best score above 0 that has not just failed. A tie goes to the running option,
---then to the earlier one.
---@param options Option[]
---@param tank Tank
---@param left_out? Option
---@return Option?
local function highest(options, tank, left_out)
  local best
  for _, option in ipairs(options) do
    if option.priority > 0 and option ~= left_out and not option:is_resting(tank) then
      if not best or option.priority > best.priority or (option.priority == best.priority and option.running) then
        best = option
      end
    end
  end
  return best
end

---With only failed options left, they take turns: trying again is better than standing idle.
---@param options Option[]
---@return Option?
local function longest_rested(options)
  local best
  for _, option in ipairs(options) do
    if option.priority > 0 and (not best or option.failed_at < best.failed_at) then
      best = option
    end
  end
  return best
end

---The option that should run in this think.
---@param tank Tank
---@return Option?
function Utility:choose(tank)
  for _, option in ipairs(self.children) do
    option:score(tank, self.momentum)
  end
  return highest(self.children, tank) or longest_rested(self.children)
end

---Why the last option is over, or nothing if it was only outscored.
---@param last Option?
---@return string?
local function explain_end(last)
  if last and last.status ~= "running" then
    return node.outcome(last, last.status)
  elseif last and last.priority == 0 then
    return last:explain()
  end
  return nil
end

---The winner's score, and that of its strongest rival.
---@param options Option[]
---@param tank Tank
---@param winner Option
---@return string
local function explain_contest(options, tank, winner)
  local rival = highest(options, tank, winner)
  if not rival then
    return winner:explain()
  elseif rival.priority == winner.priority then
    return winner:explain() .. ", and is listed before " .. wording.quote(rival.name)
  end
  return winner:explain() .. ", over " .. wording.quote(rival.name) .. " at " .. wording.value(rival.priority)
end

---@param tank Tank
---@param winner Option?
---@return string
function Utility:explain(tank, winner)
  local parts = { explain_end(self.current) }
  parts[#parts + 1] = winner and explain_contest(self.children, tank, winner) or "no option scores above 0"
  return table.concat(parts, "; ")
end

Utility.switch = node.switch

---@param tank Tank
---@return Status
function Utility:tick(tank)
  local option = self:choose(tank)
  if option ~= self.current then
    self:switch(tank, option, self:explain(tank, option))
  end
  if not option then
    return self:report("failure")
  end
  local status = option:tick(tank)
  if status == "failure" and highest(self.children, tank, option) then
    return self:report("running")
  end
  return self:report(status)
end

---@param tank Tank
function Utility:stop(tank)
  self.active = false
  if self.current then
    self:switch(tank, nil, "stopped")
  end
  for _, option in ipairs(self.children) do
    option.released = nil
  end
end

---@param subject Subject
---@param body UtilityBody
---@return Utility
local function build(subject, body)
  local options = declare.body(subject, body, { momentum = declare.SHARE })
  if #options == 0 then
    declare.fail(subject, 'it is empty; give it at least one option "name" { ... }')
  end
  for i, option in ipairs(options) do
    if not declare.is(option, "option") then
      declare.fail(subject, "item " .. i .. " must be an option, got " .. declare.describe(option))
    end
  end
  declare.unique(options)
  local self = node.new(Utility, subject)
  self.children, self.momentum = options, body.momentum or DEFAULT_MOMENTUM
  self.flags = { "momentum " .. wording.value(self.momentum) }
  return self
end

---@type fun(name: string): fun(body: UtilityBody): Utility
local utility = node.declarer("utility", build)

return exports.watch("lib.utility", {
  utility = utility,
  option = utility_option.option,
  consider = utility_consideration.consider,
})
