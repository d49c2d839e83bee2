-- What every kind of decision shares: following the answers down to a leaf, running that leaf, and
-- saying why. Only the top decision of a tree is ticked, so a tree has one leaf and one trace.

local declare = require("lib.declare")
local node = require("lib.node")
local wording = require("lib.wording")

---Where an answer leads: another decision, a leaf to run, or a transition.
---@alias Outcome Act|Transition

---Picks a branch by its number, and may add a value for the trace.
---@alias Question fun(self: Decision, tank: Tank): integer?, any

---@class Decision: Node
---@field children Node[]
---@field labels string[]
---@field question Question
---@field fallback string The label of an answer that has no branch.
---@field taken integer? The branch of its last answer.
---@field value any What that answer was based on.
---@field held integer? A random decision's answer.
---@field held_until number? When that is drawn again.
---@field current Node? On the top decision: the leaf that ran in the last think.
local Decision = node.class()

---@param child Node?
---@return Decision?
local function as_decision(child)
  return child and child.kind == "decision" and child --[[@as Decision]] or nil
end

---Takes the inspector's marks off the path below a decision.
---@param decision Decision?
local function unmark(decision)
  while decision do
    local below = as_decision(decision.children[decision.taken])
    decision.active, decision.released, decision.taken = false, nil, nil
    decision = below
  end
end

---Follows the answers down to a leaf, without running it.
---@param tank Tank
---@return Node?
function Decision:decide(tank)
  local taken, value = self:question(tank)
  if taken ~= self.taken then
    unmark(as_decision(self.children[self.taken]))
  end
  self.active, self.taken, self.value = true, taken, value
  local child = self.children[taken]
  local below = as_decision(child)
  if below then
    return below:decide(tank)
  end
  return child
end

---The last answers, from here down: `seen: yes, close: no`.
---@return string
function Decision:explain()
  local answer = wording.with_value(self.name .. ": " .. (self.labels[self.taken] or self.fallback), self.value)
  local below = as_decision(self.children[self.taken])
  return below and answer .. ", " .. below:explain() or answer
end

---Visits every leaf, with the answers that lead to it.
---@param visit fun(leaf: Node, path: string?)
---@param above string? The answers that lead here.
function Decision:each_leaf(visit, above)
  for i, child in ipairs(self.children) do
    local path = (above and above .. ", " or "") .. self.name .. ": " .. self.labels[i]
    local below = as_decision(child)
    if below then
      below:each_leaf(visit, path)
    else
      visit(child, path)
    end
  end
end

Decision.switch = node.switch

---@param tank Tank
---@return Status
function Decision:tick(tank)
  local leaf = self:decide(tank)
  if leaf ~= self.current then
    self:switch(tank, leaf, self:explain())
  end
  return self:report(leaf and leaf:tick(tank) or "failure")
end

---@param tank Tank
function Decision:stop(tank)
  unmark(self)
  if self.current then
    self:switch(tank, nil, "stopped")
  end
end

function Decision:forget()
  self.held, self.held_until = nil, nil
end

---@param subject Subject
---@param what string
---@param value any
---@return Node
local function outcome_from(subject, what, value)
  declare.finished(value)
  return declare.is(value, "to") and value or node.from(subject, what, value)
end

---Adds a branch, unless it was left out, and returns its number.
---@param subject Subject
---@param label string
---@param outcome any
---@return integer?
function Decision:add(subject, label, outcome)
  if outcome == nil then
    return nil
  end
  local index = #self.children + 1
  self.children[index], self.labels[index] = outcome_from(subject, label, outcome), label
  -- A tree of transitions runs nothing, so several states may share it as they may a transition.
  local child = self.children[index]
  local leads_to_states = child.kind == "to" or child.kind == "decision" and child.is_shareable
  self.is_shareable = leads_to_states and (index == 1 or self.is_shareable)
  return index
end

---Errors use the word that the author wrote, but to the inspector all four are one kind.
---@param subject Subject
---@param fallback string
---@return Decision
local function new_decision(subject, fallback)
  local self = node.new(Decision, { kind = "decision", name = subject.name, where = subject.where })
  self.children, self.labels, self.fallback = {}, {}, fallback
  return self
end

return { new = new_decision, outcome_from = outcome_from }
