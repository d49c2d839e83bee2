-- Behaviour trees. Conditions and actions are the leaves, and the nodes above them combine results.
--
--   selector "soldier" {
--     guard(hurt, flee),
--     sequence "attack" { enemy_seen, timeout(10, approach), shoot },
--     patrol,
--   }
--
-- A leaf that is interrupted is stopped before its successor starts. `lib.behaviour_walk` says how.

local behaviour_walk = require("lib.behaviour_walk")
local condition = require("lib.condition")
local declare = require("lib.declare")
local decorators = require("lib.behaviour_decorators")
local exports = require("lib.exports")
local factory = require("lib.factory")
local node = require("lib.node")
local wording = require("lib.wording")

---@class SeriesBody
---@field reactive boolean? Start from the first child on every think, not from the one that is running.
---@field [integer] Act The children, in order.

---A sequence or a selector. They differ only in which result moves them on to the next child.
---@class Series: Behaviour
---@field moves_on Status
---@field reactive boolean
local Series = node.class(behaviour_walk.Behaviour)

---@param tank Tank
---@param walk Walk
---@return Status
function Series:step(tank, walk)
  local first = not self.reactive and self.progress or 1
  self.progress = nil
  for i = first, #self.children do
    local status = walk:visit(self.children[i], tank)
    if status ~= self.moves_on then
      self.progress = status == "running" and i or nil
      return status
    end
  end
  return self.moves_on
end

---@param kind string
---@param moves_on Status
---@param reactive_by_default boolean
---@return fun(name: string): fun(body: SeriesBody): Series
local function series_declarer(kind, moves_on, reactive_by_default)
  return node.declarer(kind, function(subject, body)
    local self = node.new(Series, subject)
    self.children = node.list_from(subject, declare.body(subject, body, { reactive = declare.FLAG }))
    self.moves_on, self.reactive = moves_on, body.reactive or (body.reactive == nil and reactive_by_default)
    self.flags = { self.reactive and "reactive" or nil }
    return self
  end)
end

---@class ParallelBody
---@field need integer? How many children must succeed. Defaults to all of them.
---@field [integer] Act The children.

---Each child is the top of a tree of its own, so each has its own running leaf and its own trace.
---@class ParallelBehaviour: Node
---@field children Node[]
---@field need integer
---@field results (Status|false)[] Each child's last result; false before its first tick.
local Parallel = node.class()

---@param tank Tank
---@return Status
function Parallel:tick(tank)
  local results, succeeded, failed = self.results, 0, 0
  for i, child in ipairs(self.children) do
    if not results[i] or results[i] == "running" then
      results[i] = child:tick(tank)
    elseif child.active then
      child:stop(tank)
    end
    succeeded = succeeded + (results[i] == "success" and 1 or 0)
    failed = failed + (results[i] == "failure" and 1 or 0)
  end
  if succeeded < self.need and #self.children - failed >= self.need then
    return self:report("running")
  end
  for i, child in ipairs(self.children) do
    if results[i] == "running" then
      child:stop(tank)
    end
    results[i] = false
  end
  return self:report(succeeded >= self.need and "success" or "failure")
end

---@param tank Tank
function Parallel:stop(tank)
  self.active = false
  for i, child in ipairs(self.children) do
    if self.results[i] == "running" or child.active then
      child:stop(tank)
    end
    self.results[i] = false
  end
end

---@param subject Subject
---@param body ParallelBody
---@return ParallelBehaviour
local function build_parallel(subject, body)
  local self = node.new(Parallel, subject)
  self.children = node.list_from(subject, declare.body(subject, body, { need = declare.COUNT }))
  self.need, self.results = body.need or #self.children, {}
  if self.need > #self.children then
    declare.fail(subject, "it needs " .. self.need .. " children to succeed, but has only " .. #self.children)
  end
  self.flags = { "need " .. self.need }
  return self
end

---An action that does nothing for a time, and then succeeds.
---@param seconds number
---@return Action
local function wait(seconds)
  local where, ends_at = node.host.where(2), 0
  declare.value({ kind = "wait", name = "", where = where }, "its argument", seconds, declare.SECONDS)
  local action = node.action("wait " .. wording.value(seconds) .. " s", {
    start = function(tank)
      ends_at = tank.time + seconds
    end,
    tick = function(tank)
      return node.reached(tank, ends_at) and "success" or "running"
    end,
  })
  action.where = where
  return action
end

return exports.watch("lib.behaviour", {
  ---Runs its children in turn until one fails. It resumes at the running child, unless `reactive = true`.
  sequence = series_declarer("sequence", "success", false),
  ---Tries its children in turn until one does not fail. An earlier child can take over from a running
  ---one, unless `reactive = false`.
  selector = series_declarer("selector", "failure", true),
  ---Runs its children side by side until enough have succeeded, or too many have failed for that.
  ---@type fun(name: string): fun(body: ParallelBody): ParallelBehaviour
  parallel = node.declarer("parallel", build_parallel),

  action = node.action,
  condition = condition.new,
  wait = factory.register("wait(2)", wait),

  invert = decorators.invert,
  succeed = decorators.succeed,
  fail = decorators.fail,
  forever = decorators.forever,
  until_failure = decorators.until_failure,
  times = decorators.times,
  retry = decorators.retry,
  timeout = decorators.timeout,
  cooldown = decorators.cooldown,
  guard = decorators.guard,
})
