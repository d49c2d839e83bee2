-- One consideration of an option: it reads a number from the tank, places it in a range, and passes it
-- through a response curve. Its score is always from 0 to 1.

local curve = require("lib.curve")
local declare = require("lib.declare")
local factory = require("lib.factory")
local node = require("lib.node")
local wording = require("lib.wording")

---@class ConsiderationBody
---@field input fun(tank: Tank): number? What it measures. It returns nothing when there is nothing to measure.
---@field from number? The input that counts as 0. Defaults to 0.
---@field to number? The input that counts as 1. Defaults to 1. It may be less than `from`.
---@field curve (Curve|CurveFunction)? Turns that into the score. Without one, it is the score.
---@field otherwise number? The score when the input is nil. Defaults to 0.

---@class Consideration: Node
---@field input fun(tank: Tank): number?
---@field from number
---@field to number
---@field curve Curve?
---@field otherwise number
---@field priority number? Its score, or nil if it was not asked in the last think.
---@field scored_at number? When it was last asked.
local Consideration = node.class()
Consideration.belongs_in = "an option"
Consideration.is_shareable = true

local FINITE = declare.field_type("a finite number", function(value)
  return declare.is_number(value) and math.abs(value) < math.huge
end)

local FIELDS = { input = declare.FUNCTION, from = FINITE, to = FINITE, curve = declare.ANY, otherwise = declare.SHARE }

---The nearest number from 0 to 1.
---@param value number
---@return number
local function clamp(value)
  return math.max(0, math.min(1, value))
end

---The score for an input.
---@param input number?
---@return number
function Consideration:respond(input)
  if input == nil then
    return self.otherwise
  elseif not declare.is_number(input) then
    declare.value(self, "the result of its input", input, declare.NUMBER)
  end
  local share = clamp((input - self.from) / (self.to - self.from))
  if not self.curve then
    return share
  end
  local height = self.curve.at(share)
  if not declare.is_number(height) then
    declare.value(self, "the result of its curve", height, declare.NUMBER)
  end
  return clamp(height)
end

---@param tank Tank
---@return number
function Consideration:score(tank)
  local score = self:respond(self.input(tank))
  self.priority, self.scored_at = score, tank.time
  return score
end

---Sits out a think in which its option is already ruled out. Another option that shares it may have asked.
---@param tank Tank
function Consideration:skip(tank)
  if self.scored_at ~= tank.time then
    self.priority = nil
  end
end

function Consideration:stop()
  self.priority = nil
end

---@param subject Subject
---@param body ConsiderationBody
---@return Consideration
local function build(subject, body)
  declare.fields(subject, body, FIELDS)
  declare.value(subject, "input", body.input, declare.FUNCTION)
  local self = node.new(Consideration, subject)
  self.input, self.otherwise = body.input, body.otherwise or 0
  self.from, self.to = body.from or 0, body.to or 1
  if self.from == self.to then
    declare.fail(subject, "from and to are both " .. wording.value(self.to) .. "; for a threshold, use curve.step")
  end
  self.flags = {}
  if body.from or body.to then
    table.insert(self.flags, "from " .. wording.value(self.from) .. " to " .. wording.value(self.to))
  end
  if body.curve ~= nil then
    self.curve = curve.from(subject, "curve", body.curve)
    table.insert(self.flags, self.curve.name)
  end
  return self
end

---@type fun(name: string): fun(body: ConsiderationBody): Consideration
local consider = factory.register('consider "name" { ... }', node.declarer("consideration", build))

return { consider = consider }
