local foes = require("tactics.foes")
local hazards = require("tactics.hazards")
local manoeuvre = require("tactics.manoeuvre")
local plane = require("tactics.plane")
local senses = require("skills.senses")

local harm = {}
local STEP, STEPS = manoeuvre.STEP, manoeuvre.STEPS
local MINE = 55
local SHELL = 20
local ROCKET = 36
local BUMP = 3

harm.incoming = senses.once_a_think(function(tank)
  for _, shot in ipairs(hazards.shots(tank)) do
    local pace = math.sqrt(shot.vx ^ 2 + shot.vz ^ 2)
    if hazards.kind(tank, shot) == "rocket" then
      local off = plane.turn(plane.heading(shot.vx, shot.vz), plane.heading(tank.x - shot.x, tank.z - shot.z))
      if math.abs(off) < 8 + 200 / math.max(4, shot.distance) then
        return shot
      end
    else
      local gap, share = plane.gap(tank.x - shot.x, tank.z - shot.z, shot.vx - tank.vx, shot.vz - tank.vz)
      if gap < 4 and share > 0 and pace > 1 then
        return shot
      end
    end
  end
end)

function harm.across(path, step, x, z)
  local dx, dz = path.x[step] - x, path.z[step] - z
  local metres = math.sqrt(dx * dx + dz * dz) + 0.1
  return math.abs(path.vx[step] * dz - path.vz[step] * dx) / metres + 0.2 * (path.vx[step] * dx + path.vz[step] * dz) / metres
end

function harm.from_shot(tank, path, shot)
  local pace = math.sqrt(shot.vx ^ 2 + shot.vz ^ 2) + 0.1
  local steps = shot.distance / pace / STEP
  local step = math.max(1, math.min(STEPS, math.floor(steps + 0.5)))
  if step > 2 and not tank:line_of_sight(shot.x, shot.z, path.x[step - 1], path.z[step - 1]) then
    return 0
  elseif hazards.kind(tank, shot) == "rocket" then
    local across = (harm.across(path, step, shot.x, shot.z) + harm.across(path, math.max(1, step - 2), shot.x, shot.z)) / 2
    return ROCKET * (0.5 * plane.ramp(across, 13, 0) + 0.5 * plane.ramp(across, 13, 10))
  end
  local late = (steps - step) * STEP
  local x, z = path.x[step] + path.vx[step] * late, path.z[step] + path.vz[step] * late
  return SHELL * plane.ramp(math.abs((x - shot.x) * shot.vz - (z - shot.z) * shot.vx) / pace, 3.2, 0.8)
end

function harm.from_mines(tank, path)
  local worst = 0
  for _, mine in ipairs(hazards.mines(tank)) do
    if (mine.x - tank.x) ^ 2 + (mine.z - tank.z) ^ 2 < 20 ^ 2 then
      local least = math.huge
      for step = 2, STEPS - 1 do
        least = math.min(least, (path.x[step] - mine.x) ^ 2 + (path.z[step] - mine.z) ^ 2)
      end
      worst = math.max(worst, MINE * plane.ramp(math.sqrt(least), 4, 2.4))
    end
  end
  return worst
end

function harm.along(tank, path, options)
  local shot = options.dodges and harm.incoming(tank)
  local total = (shot and harm.from_shot(tank, path, shot) or 0) + (options.avoids_mines and harm.from_mines(tank, path) or 0)
  for _, foe in ipairs(foes.all(tank)) do
    local c = foe.contact
    if c.distance > 16 then break end
    for step = 2, 6, 2 do
      total = total + BUMP * math.max(0, 5 - plane.distance(path.x[step], path.z[step], c.x + c.vx * step * STEP, c.z + c.vz * step * STEP))
    end
  end
  return total
end

function harm.is_near(tank, options)
  return not tank.shielded and (options.dodges and harm.incoming(tank) ~= nil
    or options.avoids_mines and math.abs(tank.speed) > 3 and hazards.mine_gap(tank, tank.x + tank.vx * 0.65, tank.z + tank.vz * 0.65) < 2.8)
end
return harm
