-- Names that a module lacks.

local B = require("lib.behaviour")
local M = require("lib.machine")
local exports = require("lib.exports")
local harness = require("specs.harness")
local is = require("skills.conditions")
local target = require("skills.target")

local spec, run = harness.suite()
local same, contains = harness.same, harness.contains

spec("a misspelt name is nil, and gets one warning with the line and the nearest name", function(scene)
  local line
  for _ = 1, 3 do
    line = is["enemy_in_sigth"] == nil and bjs.where(1)
  end
  same(#scene.warnings, 1)
  same(scene.warnings[1],
    line .. ': skills.conditions has no "enemy_in_sigth", so it is nil; did you mean "enemy_in_sight"?')
end)

spec("with no name near, the warning lists them all", function(scene)
  same(M["transition"], nil)
  contains(scene.warnings[1], 'expected "alternatives", "machine", ')
end)

spec("every module that scripts use is watched", function()
  for _, name in ipairs({
    "lib.behaviour", "lib.condition", "lib.decision", "lib.machine", "lib.node", "lib.plan",
    "skills.boxes", "skills.class_play", "skills.conditions", "skills.forecast", "skills.objective",
    "skills.senses", "skills.target", "skills.weapons",
  }) do
    same(type(getmetatable(require(name)).__index), "function")
  end
end)

spec("the toolkit's own reads are not warned of, nor is a key that is no name", function(scene)
  same(pcall(B.invert, target), false)
  same(pcall(B.guard, is, print), false)
  same(is[1], nil)
  same(#scene.warnings, 0)
end)

spec("a script may add names of its own", function(scene)
  local module = exports.watch("mine", { "first" })
  module.added = true
  same(module.added, true)
  same(module.addde, nil)
  same(#scene.warnings, 1)
  contains(scene.warnings[1], 'did you mean "added"?')
end)

-- Last, because it uses up the script's warnings.
spec("a loop over made-up names gets only a few warnings", function(scene)
  for i = 1, 100 do
    same(is["name_" .. i], nil)
  end
  assert(#scene.warnings > 0 and #scene.warnings <= 6)
end)

return run()
