-- Nodes that are made in a think and never used.

local B = require("lib.behaviour")
local collect = require("skills.collect")
local condition = require("lib.condition")
local harness = require("specs.harness")
local is = require("skills.conditions")
local shoot = require("skills.shoot")

local spec, run = harness.suite()
local same, contains = harness.same, harness.contains

---The warnings from a second of a plain function as the brain.
local function warnings_of(scene, think)
  scene.tank.life, scene.tank.max_life = 100, 100
  scene.think(B.action("brain", think), 10)
  return scene.warnings
end

spec("a condition that is taken for its answer gets one warning, at the script's line", function(scene)
  local line
  local warnings = warnings_of(scene, function()
    line = is.life_below(0.3) and bjs.where(1)
  end)
  same(#warnings, 1)
  contains(warnings[1], line .. ': condition "life is below 30%" is made in a think but never asked')
  contains(warnings[1], ":holds(tank)")
end)

spec("a condition that a test makes and returns gets one warning, not two", function(scene)
  scene.think(B.guard(function() return is.life_below(0.3) end, scene.act("run")), 10)
  same(#scene.warnings, 1)
  contains(scene.warnings[1], 'the test returns condition "life is below 30%"')
end)

spec("a skill that is called as though it acted gets one warning", function(scene)
  local line
  local warnings = warnings_of(scene, function(tank)
    line = is.life_at_least(0.3):holds(tank) and collect("life") and bjs.where(1)
  end)
  same(#warnings, 1)
  contains(warnings[1], line .. ': action "drive to life" is made in a think but never ticked')
end)

spec("only the outermost node is warned of", function(scene)
  local warnings = warnings_of(scene, function()
    shoot(10)
    B.invert(B.invert(B.sequence "s" { print, B.wait(1) }))
    condition.all(is.life_below(0.3), condition.none(print))
  end)
  same(#warnings, 3)
  contains(warnings[1], "face and fire")
end)

spec("the thinks need not be in a row", function(scene)
  local is_due = false
  same(#warnings_of(scene, function()
    is_due = not is_due
    if is_due then
      B.wait(1)
    end
  end), 1)
end)

spec("a node that is ticked, asked or given to a parent that runs is not warned of", function(scene)
  same(#warnings_of(scene, function(tank)
    is.life_below(0.3):holds(tank)
    condition.none(is.life_below(0.3)):holds(tank)
    B.selector "s" { B.wait(1), collect("life") }:tick(tank)
  end), 0)
end)

spec("a node may be kept for later", function(scene)
  local spare, job, part
  same(#warnings_of(scene, function(tank)
    spare = spare or collect("life")
    if job then
      job:tick(tank)
      B.invert(part):tick(tank)
    end
    job = B.wait(1)
    part = B.wait(2)
  end), 0)
end)

spec("a node that is made at load is not watched", function(scene)
  for _ = 1, 10 do
    B.wait(1)
    scene.think(B.invert(scene.fact("a")))
    same(scene.after_think, nil)
  end
end)

return run()
