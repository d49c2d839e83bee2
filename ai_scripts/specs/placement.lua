-- One node in two places of a brain.

local B = require("lib.behaviour")
local D = require("lib.decision")
local M = require("lib.machine")
local P = require("lib.plan")
local harness = require("specs.harness")
local node = require("lib.node")
local search = require("skills.search")

local spec, run, mistake = harness.suite()
local same, contains, here = harness.same, harness.contains, harness.here

local function yes()
  return true
end

---Each declares a parent of two children.
local PARENTS = {
  function(a, b) return B.sequence "p" { a, b } end,
  function(a, b) return B.selector "p" { B.guard(yes, a), B.invert(b) } end,
  function(a, b) return B.parallel "p" { a, b } end,
  function(a, b) return M.parallel "p" { a, b } end,
  function(a, b) return M.machine "p" { M.state "a" { act = a }, M.state "b" { act = b } } end,
  function(a, b) return P.plan "p" { P.rule "a" { act = a }, P.rule "b" { act = b } } end,
  function(a, b) return D.ask "p" { test = yes, yes = a, no = b } end,
  function(a, b) return D.random "p" { D.chance(1, a), D.chance(1, b) } end,
}

local function refused(declaration, ...)
  local ok, problem = pcall(declaration, ...)
  assert(not ok, "it was accepted")
  contains(problem, "is in two places")
end

spec("every kind of parent refuses a node twice, at any depth", function(scene)
  for _, outer in ipairs(PARENTS) do
    local twice = scene.act("a")
    refused(outer, twice, twice)
    for _, inner in ipairs(PARENTS) do
      local shared = B.times(3, yes)
      refused(outer, shared, inner(yes, shared))
    end
  end
end)

spec("every kind of parent may share a condition or a function", function(scene)
  local test = B.condition("ok", yes)
  for _, parent in ipairs(PARENTS) do
    local brain = M.parallel "top" { parent(test, test), parent(yes, yes), B.guard(test, test) }
    brain:check()
    scene.think(brain, 2)
  end
end)

spec("the error names the line that made the node, and both places", function()
  local roam, made = search(), bjs.where(1)
  local first, first_line = P.rule "a" { act = roam }, bjs.where(1)
  local second, second_line = B.sequence "s" { yes, roam }, bjs.where(1)
  local _, problem = pcall(P.plan "p", { first, P.rule "b" { act = second } })
  same(problem, second_line .. ': action "search", made at ' .. made .. ', is in two places: rule "a" (' .. first_line
    .. ') and child 2 of sequence "s" (' .. second_line .. "); make a new node for each place")
end)

spec("states may share a transition, or a decision tree of them", function(scene)
  local home = M.to "a" {}
  local way = D.ask "q" { test = scene.fact("q"), yes = home, no = D.ask "r" { test = yes, yes = home } }
  local inner = D.ask "s" { test = yes, yes = home }
  local forked = D.ask "t" { test = yes, yes = inner, no = inner }
  M.machine "m" { M.state "a" { way }, M.state "b" { way, forked, home } }:check()
end)

spec("a kept node may be wrapped anew for each use", function(scene)
  local kept = scene.act("a")
  same(scene.think(B.timeout(1, kept)) .. scene.think(B.timeout(2, kept)), "aa")
end)

mistake("one rule listed twice", "is in two places: child 1 of plan", function()
  local rule = P.rule "r" { act = yes }
  P.plan(here "p") { rule, rule }
end)

mistake("one state listed twice", "is in two places: child 1 of machine", function()
  local state = M.state "s" {}
  M.machine(here "m") { state, state }
end)

mistake("one alternative listed twice", "is in two places", function(scene)
  local calm = scene.act("calm")
  M.alternatives(here "mood") { choose = print, calm, calm }
end)

mistake("a node twice under a kind of the script's own", "is in two places", function(scene)
  local own, twice = node.new(node.class(), { kind = "own", name = "o", where = bjs.where(here(1)) }), scene.act("a")
  own.children = { twice, twice }
  own:check()
end)

mistake("a tree inside itself", 'is inside itself, as child 2 of sequence "inner"', function()
  local inner = B.sequence(here "inner") { yes }
  local top = B.forever(inner)
  inner.children[2] = top
  top:check()
end)

mistake("a machine inside itself", "is inside itself", function()
  local inner = B.sequence(here "inner") { yes }
  local top = M.machine "m" { M.state "s" { act = inner } }
  inner.children[2] = top
  top:check()
end)

return run()
