-- Response curves, which turn a consideration's input into its score. Both run from 0 to 1.
--
--   curve.power(2)                 -- slow at first, and then steep
--   curve.invert(curve.step(0.3))  -- 1 below 0.3, and 0 from there on
--
-- A curve holds nothing but its shape, so any number of considerations may share one.

local declare = require("lib.declare")
local exports = require("lib.exports")
local factory = require("lib.factory")
local node = require("lib.node")
local wording = require("lib.wording")

local curve = {}

local DEFAULT_STEEPNESS = 10
local DEFAULT_BELL_WIDTH = 0.5

---@alias CurveFunction fun(x: number): number

---@class Curve
---@field kind "curve"
---@field name string As the inspector shows it: `power 2`.
---@field at CurveFunction Its height at a point.

---@param name string
---@param at CurveFunction
---@return Curve
local function new_curve(name, at)
  return { kind = "curve", name = name, at = at }
end

---The script's call of one of this module's functions, for an error to blame.
---@param word string
---@return Subject
local function call_of(word)
  return { kind = "curve." .. word, name = "", where = node.host.author() }
end

---Accepts a curve or a plain function from a declaration, and fails on anything else.
---@param subject Subject The declaration it was given to.
---@param what string Its part there, such as `"curve"`.
---@param value any
---@return Curve
function curve.from(subject, what, value)
  if type(value) == "function" then
    declare.called(subject, what, value)
    return new_curve("own curve", value)
  elseif not declare.is(value, "curve") then
    declare.fail(subject, what .. " must be a curve or a function, got " .. declare.describe(value))
  end
  return value
end

---A straight line.
---@param first? number Its height at 0. Defaults to 0.
---@param last? number Its height at 1. Defaults to 1.
---@return Curve
function curve.linear(first, last)
  local call, start, finish = call_of("linear"), first or 0, last or 1
  declare.value(call, "its first height", start, declare.SHARE)
  declare.value(call, "its last height", finish, declare.SHARE)
  return new_curve("linear " .. wording.value(start) .. " to " .. wording.value(finish), function(x)
    return start + (finish - start) * x
  end)
end

---Rises from 0 to 1: late with an exponent above 1, and early with one below.
---@param exponent number
---@return Curve
function curve.power(exponent)
  declare.value(call_of("power"), "its exponent", exponent, declare.WEIGHT)
  return new_curve("power " .. wording.value(exponent), function(x)
    return x ^ exponent
  end)
end

---An S that rises from 0 to 1: a threshold with soft edges.
---@param middle number Where it is steepest.
---@param steepness? number Defaults to 10.
---@return Curve
function curve.logistic(middle, steepness)
  local call, slope = call_of("logistic"), steepness or DEFAULT_STEEPNESS
  declare.value(call, "its middle", middle, declare.SHARE)
  declare.value(call, "its steepness", slope, declare.WEIGHT)
  local function height(x)
    return 1 / (1 + math.exp(slope * (middle - x)))
  end
  -- The plain logistic function never reaches 0, so it could never rule an option out.
  local lowest, highest = height(0), height(1)
  return new_curve("logistic at " .. wording.value(middle), function(x)
    return (height(x) - lowest) / (highest - lowest)
  end)
end

---0 below a threshold, and 1 from there on.
---@param threshold number
---@return Curve
function curve.step(threshold)
  declare.value(call_of("step"), "its threshold", threshold, declare.SHARE)
  return new_curve("step at " .. wording.value(threshold), function(x)
    return x >= threshold and 1 or 0
  end)
end

---1 at its middle, and falling away on both sides.
---@param middle number
---@param width? number How wide it is at half its height. Defaults to 0.5.
---@return Curve
function curve.bell(middle, width)
  local call, span = call_of("bell"), width or DEFAULT_BELL_WIDTH
  declare.value(call, "its middle", middle, declare.SHARE)
  declare.value(call, "its width", span, declare.WEIGHT)
  return new_curve("bell at " .. wording.value(middle), function(x)
    return 0.5 ^ ((2 * (x - middle) / span) ^ 2)
  end)
end

local POINTS = declare.field_type("a list of two or more { x, y }", function(points)
  return type(points) == "table" and #points >= 2
end)
local POINT = declare.field_type("{ x, y }, each from 0 to 1", function(point)
  return type(point) == "table" and #point == 2 and declare.SHARE.accepts(point[1]) and declare.SHARE.accepts(point[2])
end)

---Straight lines through points. It is level before the first and after the last.
---@param points number[][] Each is `{ x, y }`, from left to right.
---@return Curve
function curve.points(points)
  local call = call_of("points")
  declare.value(call, "its argument", points, POINTS)
  local xs, ys = {}, {}
  for i, point in ipairs(declare.body(call, points, {})) do
    declare.value(call, "point " .. i, point, POINT)
    xs[i], ys[i] = point[1], point[2]
    if i > 1 and xs[i] <= xs[i - 1] then
      declare.fail(call, "point " .. i .. " must have a greater x than the one before it")
    end
  end
  return new_curve(#xs .. " points", function(x)
    if x <= xs[1] then
      return ys[1]
    end
    for i = 2, #xs do
      if x < xs[i] then
        return ys[i - 1] + (ys[i] - ys[i - 1]) * (x - xs[i - 1]) / (xs[i] - xs[i - 1])
      end
    end
    return ys[#ys]
  end)
end

---Another curve upside down, so that what rose now falls.
---@param other Curve|CurveFunction
---@return Curve
function curve.invert(other)
  local upright = curve.from(call_of("invert"), "its argument", other)
  return new_curve("inverted " .. upright.name, function(x)
    return 1 - upright.at(x)
  end)
end

factory.register("curve.linear(0.2, 1)", curve.linear)
factory.register("curve.power(2)", curve.power)
factory.register("curve.logistic(0.5)", curve.logistic)
factory.register("curve.step(0.5)", curve.step)
factory.register("curve.bell(0.5)", curve.bell)
factory.register("curve.points { { 0, 0 }, { 1, 1 } }", curve.points)
factory.register("curve.invert(curve.power(2))", curve.invert)

return exports.watch("lib.curve", curve)
