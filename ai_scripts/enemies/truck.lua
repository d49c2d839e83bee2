-- Truck: a reactive plan, for both sides. It has no gun, and drives its `route` from point to point. With no route it
-- stays parked. A `timid` one waits for its escort, and for the road to be clear.

local condition = require("lib.condition")
local moves = require("campaign.moves")
local plans = require("lib.plan")

local plan, rule = plans.plan, plans.rule

local ROUTE = bjs.options.route or {}
local IS_TIMID = bjs.options.timid or false
local ESCORT_METRES, DANGER_METRES, PASSING_METRES = 30, 30, 6

local next_point = 1

local has_arrived = condition("it is at the end of its route", function()
  return next_point > #ROUTE
end)

local is_timid = condition("it is timid", function()
  return IS_TIMID
end)

local is_alone = condition("no escort is near", function(tank)
  local escort = tank:allies()[1]
  return not escort or escort.distance > ESCORT_METRES, escort and escort.distance
end)

---@param tank Tank
local function drive_on(tank)
  local x, z = ROUTE[next_point][1], ROUTE[next_point][2]
  tank:go_to(x, z)
  if tank:distance_to(x, z) < PASSING_METRES then
    next_point = next_point + 1
  end
end

local is_scared = condition.all(is_timid, moves.sees_prey(DANGER_METRES))
local is_lonely = condition.all(is_timid, is_alone)

return plan "truck" {
  rule "park"     { priority = 4, when = has_arrived, act = moves.halt },
  rule "cower"    { priority = 3, when = is_scared, sign = "Help!", act = moves.halt },
  rule "wait"     { priority = 2, when = is_lonely, sign = "Wait for me!", act = moves.halt },
  rule "drive on" { priority = 1, act = drive_on },
}
