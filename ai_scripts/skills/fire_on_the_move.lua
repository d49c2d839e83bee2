-- Working the gun, whatever the tracks are doing.
--
--   return parallel "tank" { drive_somewhere, fire_on_the_move() }
--
-- It picks an enemy in sight, chooses a weapon and fires, and it drops a mine for a close pursuer. It
-- never touches the tracks, and never ends.

local factory = require("lib.factory")
local given = require("skills.given")
local node = require("lib.node")
local senses = require("skills.senses")
local target = require("skills.target")
local weapons = require("skills.weapons")

---@param tank Tank
---@param enemy Contact?
---@param long_shots_within number
---@return Weapon?
local function choose_weapon(tank, enemy, long_shots_within)
  local aimed = enemy and weapons.best_against(tank, enemy, enemy.distance <= long_shots_within)
  -- No mine is worth the spawn shield, or a kill.
  if tank.shielded or enemy and weapons.can_soon_finish(tank, enemy) then
    return aimed
  end
  return weapons.mine_for_pursuer(tank) or aimed
end

---@param tank Tank
---@param long_shots_within number
local function work_the_gun(tank, long_shots_within)
  local enemy = target.to_shoot(tank)
  -- With nobody to shoot, the gun waits where the next enemy is likely to appear.
  local watched = enemy or target.followed(tank) or senses.enemies(tank)[1]
  if watched then
    tank:aim_at_tank(watched.id)
  else
    tank:aim_ahead()
  end
  local weapon = choose_weapon(tank, enemy, long_shots_within)
  if weapon then
    tank:select_weapon(weapon.name)
    tank:fire()
  end
end

---@type number?
local ordered_at

---Makes an action that works the gun. If several run in one think, the first gives the orders.
---@param long_shots_within? number Within this many metres, it fires even when a hit is unlikely.
---@return Action
local function fire_on_the_move(long_shots_within)
  given.metres("fire_on_the_move", long_shots_within or 0)
  return node.action("fire on the move", function(tank)
    if ordered_at ~= tank.time then
      ordered_at = tank.time
      work_the_gun(tank, long_shots_within or 0)
    end
    return "running"
  end)
end

return factory.register("fire_on_the_move()", fire_on_the_move)
