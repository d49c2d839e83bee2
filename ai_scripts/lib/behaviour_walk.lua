-- One think's walk through a behaviour tree, and the class of the nodes that take part in it.
--
-- A sequence, selector or decorator only says which child to visit next. The walk does the rest for
-- all of them: it stops whatever ran in the last think but not in this one, and traces a change of
-- leaf. Whichever node is ticked from outside is the top of a tree, and owns that tree's walk.
--
-- A running leaf that has a clean-up is stopped as soon as its branch ends, or before another leaf is
-- ticked. The exception is a leaf that will probably answer at once and hand back to it: a condition,
-- a plain function, or one that did so last time. If that takes over after all, the clean-up comes
-- late, and `lib.orders` keeps it from undoing the new orders.

local node = require("lib.node")
local orders = require("lib.orders")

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
---@field holder Node? The leaf that was left running, if it has a clean-up that is still to do.
---@field led_to table<Node, Node|false> For a leaf that last ended in the think it began: the holder after that think.
---@field orders_before integer The count of orders when this walk began.
local Walk = {}
Walk.__index = Walk

---Notes a node whose answer helped to decide the way, for the trace to name.
---@param cause Node
function Walk:note(cause)
  self.trail_length = self.trail_length + 1
  self.trail[self.trail_length] = cause
end

---Stops the holder, which has lost its turn. If the walk reaches it after all, it starts afresh.
---@param tank Tank
function Walk:interrupt(tank)
  local holder = self.holder --[[@as Node]]
  for i = #self.visited, 1, -1 do
    if self.visited[i] == holder then
      table.remove(self.visited, i)
    end
  end
  self.holder, self.visited_in[holder] = nil, false
  orders.stop_without_undoing(holder, tank, self.orders_before)
end

---Ticks a leaf, and stops the holder if that leaf takes over.
---@param leaf Action
---@param tank Tank
---@return Status
function Walk:tick_leaf(leaf, tank)
  local holder, handed = self.holder, tank
  if holder and holder ~= leaf then
    if leaf.is_plain or self.led_to[leaf] == holder then
      handed = orders.watch(tank)
    else
      self:interrupt(tank)
    end
  end
  local status = leaf:tick(handed)
  if status ~= "running" then
    self:note(leaf)
    self.done = status == "success" and leaf or self.done
    if holder == leaf then
      self.holder = nil
    end
    return status
  end
  if self.holder and self.holder ~= leaf then
    self:interrupt(tank)
  end
  self.running, self.led_to[leaf] = leaf, false
  self.holder = not leaf.lacks_clean_up and leaf or nil
  return status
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
  if child.kind == "condition" then
    self:note(child)
    return child:tick(tank)
  elseif not child.step then
    return self:tick_leaf(child --[[@as Action]], tank)
  end
  -- Only the nodes above the running leaf are running, so if one ends without that leaf, it has cut it off.
  local was_running = child.active and child.status == "running"
  local status = child:step(tank, self)
  if was_running and status ~= "running" and self.holder then
    self:interrupt(tank)
  end
  return child:report(status)
end

---Stops the nodes that this walk has not visited.
---@param tank Tank
function Walk:sweep(tank)
  if self.holder and self.visited_in[self.holder] ~= self.think then
    self:interrupt(tank)
  end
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
  local walk = { think = 0, visited_in = {}, visited = {}, trail = {}, trail_length = 0, led_to = {} }
  return setmetatable(walk, Walk)
end

---@param tank Tank
---@return Status
function Behaviour:tick(tank)
  local walk = self.walk or new_walk()
  local last_running = walk.running
  self.walk, walk.think, walk.trail_length, walk.running, walk.done = walk, walk.think + 1, 0, nil, nil
  walk.orders_before = orders.count()
  local status = walk:visit(self, tank)
  -- An action that ends within a think is never running, but it is still what the tank is doing.
  local leaf = walk.running or (status ~= "failure" and walk.done or nil)
  if leaf ~= walk.leaf then
    node.host.trace(self, walk.leaf, leaf, walk:explain())
    walk.leaf = leaf
  end
  walk:sweep(tank)
  for i = 1, walk.trail_length do
    local ended = walk.trail[i]
    walk.led_to[ended] = ended ~= last_running and walk.holder or false
  end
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
  walk.think, walk.leaf, walk.orders_before = walk.think + 1, nil, orders.count()
  walk:sweep(tank)
end

return { Behaviour = Behaviour }
