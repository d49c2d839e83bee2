-- One think's walk through a behaviour tree, and the class of the nodes that take part in it.
--
-- A sequence, selector or decorator only says which child to visit next. The walk does the rest for
-- all of them: it stops whatever ran in the last think but not in this one, and traces a change of
-- leaf. Whichever node is ticked from outside is the top of a tree, and owns that tree's walk.

local node = require("lib.node")

---A sequence, a selector or a decorator. Any other node is a leaf to the tree, even a whole plan.
---@class Behaviour: Node
---@field children Node[]
---@field step fun(self: Behaviour, tank: Tank, walk: Walk): Status Thinks once, as part of a walk.
---@field walk Walk? Only on the top of a tree.
---@field progress number? How far it has got. Each kind has its own measure, and stopping clears it.
local Behaviour = node.class()

---@class Walk
---@field think integer Counts the walks.
---@field visited_in table<Node, integer|false> The last walk that visited each node; false once stopped.
---@field visited Node[] The nodes that have been visited and not yet stopped.
---@field trail Node[] What gave an answer on the way to the leaf. It is reused, so read up to `trail_length`.
---@field trail_length integer
---@field running Node? The leaf that is running, once this walk has found it.
---@field done Node? The last action that succeeded in this walk.
---@field leaf Node? The leaf that the trace last named.
local Walk = {}
Walk.__index = Walk

---Notes a node whose answer helped to decide the way, for the trace to name.
---@param cause Node
function Walk:note(cause)
  self.trail_length = self.trail_length + 1
  self.trail[self.trail_length] = cause
end

---Runs a node of the tree.
---@param child Node
---@param tank Tank
---@return Status
function Walk:visit(child, tank)
  if not self.visited_in[child] then
    self.visited[#self.visited + 1] = child
  end
  self.visited_in[child] = self.think
  ---@cast child Behaviour
  if child.step then
    return child:report(child:step(tank, self))
  end
  local status = child:tick(tank)
  if status == "running" then
    self.running = child
  else
    self:note(child)
    self.done = status == "success" and child.kind ~= "condition" and child or self.done
  end
  return status
end

---Stops the nodes that this walk has not visited.
---@param tank Tank
function Walk:sweep(tank)
  local visited, kept = self.visited, 0
  for i = 1, #visited do
    local child = visited[i] --[[@as Behaviour]]
    visited[i] = nil
    if self.visited_in[child] == self.think then
      kept = kept + 1
      visited[kept] = child
    elseif child.step then
      self.visited_in[child], child.active, child.progress, child.released = false, false, nil, nil
    else
      self.visited_in[child] = false
      child:stop(tank)
    end
  end
end

---The answers that led to the leaf: `enemy seen: no, "reload" succeeded`.
---@return string
function Walk:explain()
  local reasons = {}
  for i = 1, self.trail_length do
    local cause = self.trail[i] --[[@as Condition]]
    reasons[i] = cause.kind == "condition" and cause:explain() or node.outcome(cause, cause.status)
  end
  return #reasons > 0 and table.concat(reasons, ", ") or "first in line"
end

---@return Walk
local function new_walk()
  return setmetatable({ think = 0, visited_in = {}, visited = {}, trail = {}, trail_length = 0 }, Walk)
end

---@param tank Tank
---@return Status
function Behaviour:tick(tank)
  local walk = self.walk or new_walk()
  self.walk, walk.think, walk.trail_length, walk.running, walk.done = walk, walk.think + 1, 0, nil, nil
  local status = walk:visit(self, tank)
  -- An action that ends within a think is never running, but it is still what the tank is doing.
  local leaf = walk.running or (status ~= "failure" and walk.done or nil)
  if leaf ~= walk.leaf then
    node.host.trace(self, walk.leaf, leaf, walk:explain())
    walk.leaf = leaf
  end
  walk:sweep(tank)
  return status
end

---A walk that visits nothing stops everything.
---@param tank Tank
function Behaviour:stop(tank)
  local walk = self.walk
  if not walk then
    return
  end
  if walk.leaf then
    node.host.trace(self, walk.leaf, nil, "stopped")
  end
  walk.think, walk.leaf = walk.think + 1, nil
  walk:sweep(tank)
end

return { Behaviour = Behaviour }
