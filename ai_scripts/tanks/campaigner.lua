-- A reactive plan for the player's seat in any mission. It knows none of them: it does what the marks ask, fights
-- whoever is in the way, and fetches the boxes that it needs. It reads no signs and dodges no shots.
--
--   bjs test assets/missions/campaign/03_bull_run.ron --bot campaigner

local collect = require("skills.collect")
local condition = require("lib.condition")
local fire_on_the_move = require("skills.fire_on_the_move")
local is = require("skills.conditions")
local machines = require("lib.machine")
local node = require("lib.node")
local plans = require("lib.plan")
local routes = require("skills.routes")
local search = require("skills.search")
local senses = require("skills.senses")
local stance = require("skills.stance")
local target = require("skills.target")

local plan, rule, all, any, none = plans.plan, plans.rule, condition.all, condition.any, condition.none

local FIGHTING_METRES, THREAT_METRES = 22, 36
-- It does not stay for a fight while the tanks that it must destroy are all further off than this.
local QUARRY_METRES = 45
-- It keeps this near a tank that it protects, and goes after any enemy within the second distance of that tank.
local ESCORT_METRES, GUARDED_METRES = 12, 55
-- It dashes toward a goal that is further than this, and within this many degrees of dead ahead.
local DASH_METRES, DASH_DEGREES = 25, 10
-- Its route keeps this far from each mine in sight, up to so many, and a metre inside counts as the last figure.
local MINE_METRES, MOST_MINES, MINE_COST = 4, 8, 30

---@param kind MarkKind
---@return Condition
local function marked(kind)
  return condition("there is a mark to " .. kind, function(tank)
    local mark = tank:marks(kind)[1]
    return mark ~= nil, mark and mark.distance
  end)
end

local is_threatened = condition("an enemy is in range", function(tank)
  local enemy = target.to_shoot(tank)
  return enemy ~= nil and enemy.distance < THREAT_METRES, enemy and enemy.distance
end)

local quarry_is_far = condition("every marked tank is far off", function(tank)
  local mark = tank:marks("destroy")[1]
  return mark ~= nil and mark.distance > QUARRY_METRES, mark and mark.distance
end)

---@param tank Tank
local function fight(tank)
  stance.face(tank, assert(target.to_shoot(tank)), FIGHTING_METRES)
end

---The enemy that is nearest to a tank under its protection, if one is near.
---@param tank Tank
---@return Contact?
local function intruder(tank)
  local ward = tank:marks("protect")[1]
  local nearest, least = nil, GUARDED_METRES
  for _, enemy in ipairs(ward and senses.enemies(tank) or {}) do
    local metres = math.sqrt((enemy.x - ward.x) ^ 2 + (enemy.z - ward.z) ^ 2)
    if enemy.age == 0 and metres < least then
      nearest, least = enemy, metres
    end
  end
  return nearest
end

local has_an_intruder = condition("an enemy is near what it protects", function(tank)
  local enemy = intruder(tank)
  return enemy ~= nil, enemy and enemy.name
end)

---@param tank Tank
local function intercept(tank)
  local enemy = assert(intruder(tank))
  routes.fight_through(tank, enemy.x, enemy.z)
end

---@param tank Tank
local function race(tank)
  local mark = tank:marks("reach")[1]
  routes.go(tank, mark.x, mark.z)
  if mark.distance > DASH_METRES and math.abs(tank:bearing_to(mark.x, mark.z)) < DASH_DEGREES then
    tank:dash()
  end
end

---Makes an act that drives to the nearest mark of a kind, and there turns to face any enemy.
---@param kind MarkKind
---@param metres number How near is near enough, for a mark on a tank.
---@return fun(tank: Tank)
local function attend(kind, metres)
  return function(tank)
    local mark, enemy = tank:marks(kind)[1], target.to_shoot(tank)
    if mark.distance > (mark.tank and metres or mark.radius / 2) then
      routes.fight_through(tank, mark.x, mark.z)
    elseif enemy then
      stance.face(tank, enemy, enemy.distance)
    else
      tank:stop()
    end
  end
end

local mind_the_mines = node.action("mind the mines", function(tank)
  local count = 0
  for _, shot in ipairs(tank:shots()) do
    if shot.weapon == "mine" and count < MOST_MINES then
      count = count + 1
      tank:avoid(shot.x, shot.z, MINE_METRES, MINE_COST)
    end
  end
  return "running"
end)

local has_no_shells = condition("it is out of shells", function(tank)
  return tank.ammo.cannon == 0 and senses.ammo(tank) < 0.15
end)

local is_racing = all(marked "reach", none(marked "protect"))
local should_fight = all(is_threatened, none(quarry_is_far))
local needs_life = all(is.life_below(0.45), is.box_within("life", 50))
local needs_ammo = any(all(has_no_shells, is.box_on_map "ammo"), all(is.ammo_below(0.3), is.box_within("ammo", 15)))
local wants_armour = all(is.armour_below(0.4), is.box_within("armour", 20))

local duties = plan "duties" {
  rule "race"        { priority = 10, when = is_racing, act = race },
  rule "heal"        { priority = 9, when = needs_life, releaser_safe = true, act = collect "life" },
  rule "rearm"       { priority = 8, when = needs_ammo, releaser_safe = true, act = collect "ammo" },
  rule "take armour" { priority = 7, when = wants_armour, releaser_safe = true, act = collect "armour" },
  rule "hold"        { priority = 6, when = marked "hold", act = attend("hold", 0) },
  rule "fight"       { priority = 5, when = should_fight, act = fight },
  rule "intercept"   { priority = 4, when = has_an_intruder, act = intercept },
  rule "destroy"     { priority = 3, when = marked "destroy", act = attend("destroy", 0) },
  rule "escort"      { priority = 2, when = marked "protect", act = attend("protect", ESCORT_METRES) },
  rule "search"      { priority = 1, act = search() },
}

return machines.parallel "campaigner" { mind_the_mines, duties, fire_on_the_move(THREAT_METRES) }
