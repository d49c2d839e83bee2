-- The contract that machines, plans and trees share, so that any of them can nest in any other.
--
--   node:tick(tank)   thinks once, and returns "running", "success" or "failure"
--   node:stop(tank)   leaves it: exit actions run and children are stopped
--   node:reset(tank)  stops it, and forgets history, timers and held answers, all the way down
--   node:check()      finds the mistakes that show only once the whole brain is declared
--
-- A node that succeeds or fails has already cleaned up, and starts afresh on its next tick. It
-- stays `active` until it is stopped, so the inspector can show what ran in the last think.

local declare = require("lib.declare")
local exports = require("lib.exports")
local factory = require("lib.factory")
local placement = require("lib.placement")
local to_status = require("lib.status")
local unused = require("lib.unused")
local wording = require("lib.wording")

local node = {}

---The toolkit's only way to the game. Specs swap it to capture traces and warnings.
---@type Host
node.host = bjs

---Does something. It returns nothing while running, true on success, false on failure, or a status.
---@alias ActFunction fun(tank: Tank): (Status|boolean)?

---Wherever a node is expected, a plain function will do.
---@alias Act Node|ActFunction

---The inspector reads these fields from the node itself, never from its class.
---@class Node: Subject
---@field active boolean True while it is on the branch that runs.
---@field status Status? Its last result.
---@field children Node[]? The nodes inside it.
---@field labels string[]? The text on the link to each child.
---@field releaser string? The name of its test.
---@field released boolean? The test's answer, or nil if it was not asked in the last think.
---@field priority number? Its last priority.
---@field flags string[]? Its options, in words.
---@field edges {to: Node, label: string}[]? Its transitions.
---@field sign string? What the tank shows while it runs. That of a node further out wins.
---@field belongs_in string? Set on a part that cannot run alone, such as a rule: where it goes.
---@field is_shareable boolean? True if it holds no progress, so that it may be in several places of a brain.
---@field made_at string? The script's line that made it. For a skill, `where` is the skill's own line.
---@field has_parent boolean? Kept by `lib.placement`.
---@field unused_from NodeSource|false Kept by `lib.unused`.
---@field tick fun(self: Node, tank: Tank): Status Thinks once.
local Node = {}
node.Node = Node

-- Shared by every leaf, so that walking a leaf's children allocates nothing.
local NO_CHILDREN = {}

---Leaves the node. A class with children or clean-up overrides this.
---@param _tank Tank
function Node:stop(_tank)
  self.active = false
end

---Drops what outlives a stop. A class with such a memory overrides this.
---@param _tank Tank
function Node:forget(_tank) end

---Makes the node, and everything in it, as it was when declared.
---@param tank Tank
function Node:reset(tank)
  self:stop(tank)
  self:forget(tank)
  self.status = nil
  for _, child in ipairs(self.children or NO_CHILDREN) do
    child:reset(tank)
  end
end

---Raises the first mistake found in the node or below it. It is safe to call again.
---@param is_placed? boolean True if a node above has already looked for nodes in two places.
function Node:check(is_placed)
  if not is_placed then
    placement.check(self)
  end
  for _, child in ipairs(self.children or NO_CHILDREN) do
    if child.check then
      child:check(true)
    end
  end
end

---Whether an `interrupt_safe` rule is running anywhere below, so that no plan above may pre-empt it.
---@return boolean
function Node:is_interrupt_safe()
  for _, child in ipairs(self.children or NO_CHILDREN) do
    if child.active and child.is_interrupt_safe and child:is_interrupt_safe() then
      return true
    end
  end
  return false
end

---Records the result of a tick for the inspector, shows the node's sign if it runs on, and returns the result.
---@param status Status
---@return Status
function Node:report(status)
  if self.unused_from then
    unused.note_use(self)
  end
  if status == "running" and self.sign then
    node.host.sign(self.sign)
  end
  self.active, self.status = true, status
  return status
end

---Raises the error for a node that is called like a function, at the caller's line.
---@param called Node
local function refuse_call(called)
  local advice = "run it with :tick(tank)"
  if called.belongs_in then
    advice = "it belongs in " .. called.belongs_in
  elseif called.kind == "condition" then
    advice = "ask it with :holds(tank)"
  end
  error(declare.describe(called) .. " is not a function; " .. advice, 2)
end

---Makes a class of nodes. It starts as a copy of its parent, because a method is found faster so.
---@param parent? table The class to inherit from. Defaults to `Node`.
---@return any
function node.class(parent)
  local class = {}
  for name, member in pairs(parent or Node) do
    class[name] = member
  end
  class.__index = class
  class.__call = refuse_call
  return class
end

---Makes a node of a class.
---@generic T
---@param class T
---@param subject Subject
---@return T
function node.new(class, subject)
  -- A field that is asked for in each think is false rather than nil: to find that one is missing takes longer.
  local made = { kind = subject.kind, name = subject.name, where = subject.where, active = false, unused_from = false }
  return setmetatable(made, class)
end

---Finishes a node that the script has declared, once its children are set.
---@generic T: Node
---@param made T
---@return T
function node.finish(made)
  local self = made --[[@as Node]]
  self.made_at = node.host.author()
  placement.adopt(self)
  if not self.belongs_in then
    unused.watch(self, node.host)
  end
  return made
end

---Describes a declaration, and checks that it was given a name.
---@param kind string
---@param name any
---@param where string
---@return Subject
function node.subject(kind, name, where)
  declare.value({ kind = kind, name = "", where = where }, "its name", name, declare.NAME)
  return { kind = kind, name = name, where = where }
end

---Makes a word of the declaration language: one that is used as `word "name" { ... }`.
---@param kind string
---@param build fun(subject: Subject, body: table): Node
---@return fun(name: string): any
function node.declarer(kind, build)
  local function build_and_finish(subject, body)
    return node.finish(build(subject, body))
  end
  return factory.register(kind .. ' "name" { ... }', function(name)
    -- The line is taken now: the call with the body may be a tail call, which has no caller.
    return declare.unfinished(node.subject(kind, name, node.host.where(2)), build_and_finish)
  end)
end

-- Think times are sums of fractions, and a rounding error must not make a timer a think late.
local CLOCK_SLACK_SECONDS = 0.001

---Whether the match's clock has reached a time.
---@param tank Tank
---@param time number
---@return boolean
function node.reached(tank, time)
  return tank.time >= time - CLOCK_SLACK_SECONDS
end

---Has a node that runs one child at a time run another, and says why in the trace.
---@param parent Plan|Decision|Alternatives|Utility|Planner
---@param tank Tank
---@param child Node?
---@param reason string
function node.switch(parent, tank, child, reason)
  local last = parent.current
  parent.current = child
  node.host.trace(parent, last, child, reason)
  if last then
    last:stop(tank)
  end
end

---How a node ended, as a reason for a switch: `"collect life" succeeded`.
---@param ended Node
---@param status Status?
---@return string
function node.outcome(ended, status)
  return wording.quote(ended.name) .. (status == "success" and " succeeded" or " failed")
end

---@class ActionSteps
---@field start fun(tank: Tank)? Runs before the first tick.
---@field tick ActFunction? Runs on every think. Without it the action runs until it is stopped.
---@field stop fun(tank: Tank)? Runs when the action succeeds, fails or is interrupted.
---@field sign string? What the tank shows while the action runs.

---A leaf that does something.
---@class Action: Node
---@field steps ActionSteps
---@field lacks_clean_up boolean True if it has no `stop` step.
---@field is_plain boolean? True if it stands for a plain function.
---@field started boolean? True between its set-up and its clean-up.
local Action = node.class()

local ACTION_STEPS = { start = declare.FUNCTION, tick = declare.FUNCTION, stop = declare.FUNCTION, sign = declare.SIGN }

---@param tank Tank
---@return Status
function Action:tick(tank)
  local steps = self.steps
  if not self.started then
    self.started = true
    if steps.start then
      steps.start(tank)
    end
  end
  local status = to_status(self, steps.tick and steps.tick(tank))
  if status ~= "running" then
    self:stop(tank)
  end
  return self:report(status)
end

---@param tank Tank
function Action:stop(tank)
  local started = self.started
  self.active, self.started = false, false
  if started and self.steps.stop then
    self.steps.stop(tank)
  end
end

---@param subject Subject
---@param steps ActionSteps
---@return Action
local function new_action(subject, steps)
  local action = node.new(Action, subject)
  action.steps, action.lacks_clean_up, action.sign = steps, steps.stop == nil, steps.sign
  return action
end

---Gives a function a name for traces, or makes an action with set-up and clean-up.
---@param name string
---@param steps ActFunction|ActionSteps
---@return Action
function node.action(name, steps)
  local subject = node.subject("action", name, node.host.where(2))
  if type(steps) == "function" then
    declare.called(subject, "its function", steps)
    return node.finish(new_action(subject, { tick = steps }))
  elseif type(steps) ~= "table" or next(steps) == nil then
    declare.fail(subject, "expected a function or { start =, tick =, stop = }, got " .. declare.describe(steps))
  end
  ---@cast steps ActionSteps
  declare.fields(subject, steps, ACTION_STEPS)
  return node.finish(new_action(subject, steps))
end
factory.register('action("name", f)', node.action)

---Accepts a node or a plain function from a declaration, and fails on anything else.
---@param subject Subject The declaration it was given to.
---@param what string Its part there, such as `"act"`.
---@param value any
---@return Node
function node.from(subject, what, value)
  declare.finished(value)
  if type(value) == "function" then
    declare.called(subject, what, value)
    local action = new_action({ kind = "action", name = subject.where, where = subject.where }, { tick = value })
    action.is_plain, action.is_shareable = true, true
    return action
  elseif type(value) ~= "table" or not (value.belongs_in or value.tick and value.stop and value.reset) then
    declare.fail(subject, what .. " must be a node or a function, got " .. declare.describe(value))
  elseif value.belongs_in then
    declare.fail(value, "it belongs in " .. value.belongs_in)
  end
  unused.note_parent(value)
  return value
end

---Accepts a list of at least one node or plain function.
---@param subject Subject
---@param items any[]
---@return Node[]
function node.list_from(subject, items)
  if #items == 0 then
    declare.fail(subject, "it is empty; give it at least one node or function")
  end
  local nodes = {}
  for i, item in ipairs(items) do
    nodes[i] = node.from(subject, "item " .. i, item)
  end
  return nodes
end

return exports.watch("lib.node", node)
