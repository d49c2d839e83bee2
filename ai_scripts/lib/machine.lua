-- State machines. One state is active, and acts on every think until a transition fires.
--
--   machine "sentry" {
--     state "watch" { act = scan,  to "fight" { when = enemy_seen } },
--     state "fight" { act = shoot, to "watch" { on = "success" } },
--     state "flee"  { act = flee,  to "watch" { after = 5 } },
--     to "flee" { when = hurt },   -- from any state
--   }
--
-- Transitions are tried before the state acts: an outer machine's before an inner one's, and a
-- machine's own before its state's, each in the order written. A switch runs the exits from the
-- inside out, then the transition's action, then the entries from the outside in. The new state
-- acts in the same think. The `lib.machine_*` files describe each part.

local declare = require("lib.declare")
local exports = require("lib.exports")
local flips = require("lib.machine_flips")
local groups = require("lib.machine_groups")
local hierarchy = require("lib.machine_hierarchy")
local machine_state = require("lib.machine_state")
local machine_transition = require("lib.machine_transition")
local messages = require("lib.machine_messages")
local node = require("lib.node")
local placement = require("lib.placement")
local wording = require("lib.wording")

---@class MachineBody
---@field initial string? The state to start in. Defaults to the first.
---@field history boolean? After an interruption it resumes in the state where it stopped.
---@field [integer] State|Route Its states, and the transitions that apply in all of them.

---A transition that has fired.
---@class Switch
---@field target State
---@field reason string
---@field action fun(tank: Tank, data: any)?
---@field data any

---@class Machine: Node
---@field children State[]
---@field states table<string, State>
---@field routes Route[] The transitions that apply in every state.
---@field initial State
---@field history boolean?
---@field linked boolean? True once `lib.machine_hierarchy` has filled in the next five fields.
---@field parent State? The state that it is nested in.
---@field enterable boolean? True if a transition from outside may name its states.
---@field nested Machine[] The machines one level down.
---@field targets table<string, State> Where each name in its transitions leads.
---@field awaits_outcome boolean? True if one of its own transitions waits for an act's result.
---@field current State?
---@field remembered State? Where history resumes.
---@field started_at number
---@field switches_left integer How many more switches this think may have.
---@field requested Switch? A switch that a machine inside has asked of this one.
---@field leaving boolean True once it has asked a machine outside for a switch.
---@field brief_stays table<string, integer> Kept by `lib.machine_flips`.
local Machine = node.class()

-- Transitions that chase each other in a circle must not use up the think's whole budget.
local MAX_SWITCHES_PER_THINK = 8

local FIELDS = { initial = declare.NAME, history = declare.FLAG }

---@param is_placed? boolean
function Machine:check(is_placed)
  if not is_placed then
    placement.check(self)
  end
  if not self.linked then
    hierarchy.link(self)
  end
  node.Node.check(self, true)
end

---@param tank Tank
---@param switch Switch
function Machine:switch(tank, switch)
  local last, state = self.current, assert(hierarchy.state_towards(self, switch.target))
  node.host.trace(self, last, state, switch.reason)
  if last then
    if last ~= state then
      flips.count(self, tank, last)
    end
    last:stop(tank)
  end
  if switch.action then
    switch.action(tank, switch.data)
  end
  self.current = state
  state:enter(tank, switch.target, switch.data)
end

---@param tank Tank
function Machine:start(tank)
  if not self.linked then
    self:check()
  end
  self.started_at = tank.time
  local bound_for = self.parent and self.parent.bound_for
  if bound_for and hierarchy.state_towards(self, bound_for) then
    self:switch(tank, { target = bound_for, reason = "entered from outside" })
  elseif self.remembered then
    self:switch(tank, { target = self.remembered, reason = "resumed where it stopped" })
  else
    self:switch(tank, { target = self.initial, reason = "initial state" })
  end
end

---Whether a transition leads where the machine already is. One that leads to the state it is
---written in, or to a state around that, does not: it asks for that state to start again.
---@param transition Transition
---@param written_in State?
---@return boolean
function Machine:is_redundant(transition, written_in)
  local target = self.targets[transition.name]
  return target.active and not hierarchy.holds(target, written_in)
end

---The transition that a route offers now. A decision tree may offer none.
---@param route Route
---@param tank Tank
---@return Transition?
local function transition_of(route, tank)
  if route.kind == "decision" then
    return (route --[[@as Decision]]):decide(tank) --[[@as Transition?]]
  end
  return route --[[@as Transition]]
end

---The transition to take now, if there is one.
---@param tank Tank
---@param outcome Status?
---@return Transition? transition
---@return Route? route
---@return Message? message
function Machine:pick(tank, outcome)
  for _, route in ipairs(self.routes) do
    local transition = transition_of(route, tank)
    if transition then
      local fires, message = transition:fires(tank, self, outcome)
      if fires and not self:is_redundant(transition, self.parent) then
        return transition, route, message
      elseif fires and not (message or transition.outcome) then
        -- Its condition still holds, so it would only bring the machine straight back: stay.
        return nil
      end
    end
  end
  for _, route in ipairs(self.current.routes) do
    local transition = transition_of(route, tank)
    -- A decision tree that picks the current state means "stay", not "start again".
    if transition and not self:is_redundant(transition, route == transition and self.current or self.parent) then
      local fires, message = transition:fires(tank, self, outcome)
      if fires then
        return transition, route, message
      end
    end
  end
  return nil
end

---Counts a switch against this think's cap, and says whether it is within it.
---@return boolean
function Machine:may_switch()
  self.switches_left = self.switches_left - 1
  if self.switches_left == -1 then
    node.host.warn(self.where .. ": machine " .. wording.quote(self.name) .. " reached its limit of "
      .. MAX_SWITCHES_PER_THINK .. " switches in one think")
  end
  return self.switches_left >= 0
end

---Takes the first transition that fires, and says whether one did.
---@param tank Tank
---@param outcome Status?
---@return boolean
function Machine:follow(tank, outcome)
  local transition, route, message = self:pick(tank, outcome)
  if not (transition and route) then
    return false
  end
  local target = self.targets[transition.name]
  local pivot = hierarchy.pivot(target)
  local outward = hierarchy.state_towards(pivot, self.parent) ~= nil
  if not (outward and pivot or self):may_switch() then
    return false
  end
  local switch = { target = target, reason = transition:reason(self.current, route), action = transition.action }
  if message then
    switch.data = message.data
    messages.take(message, self)
    messages.take(message, pivot)
  end
  if outward then
    -- That machine is in the middle of ticking this one, so it switches when this one returns.
    pivot.requested, self.leaving = pivot.requested or switch, true
  else
    pivot:switch(tank, switch)
  end
  return true
end

---Lets the current state act, and says whether a switch came of it.
---@param tank Tank
---@return boolean
function Machine:act(tank)
  local state = self.current --[[@as State]]
  local status = state:tick(tank)
  local requested = self.requested
  if requested then
    self.requested = nil
    self:switch(tank, requested)
    return true
  end
  return status ~= "running" and (state.awaits_outcome or self.awaits_outcome or false) and self:follow(tank, status)
end

---@param tank Tank
---@param reason string
function Machine:leave(tank, reason)
  local last = self.current
  self.active, self.current, self.requested = false, nil, nil
  if last then
    self.remembered = self.history and not last.body.result and last or nil
    node.host.trace(self, last, nil, reason)
    last:stop(tank)
  end
end

---@param tank Tank
---@return Status
function Machine:tick(tank)
  messages.deliver(tank)
  self.switches_left, self.leaving = MAX_SWITCHES_PER_THINK, false
  if not self.current then
    self:start(tank)
  end
  repeat
    local result = self.current.body.result
    if result then
      self:leave(tank, "ended in " .. result)
      return self:report(result)
    end
    local switched = self:follow(tank) or self:act(tank)
  until self.leaving or not switched
  return self:report("running")
end

---@param tank Tank
function Machine:stop(tank)
  self:leave(tank, "stopped")
end

---@param tank Tank
function Machine:forget(tank)
  self.remembered = nil
  flips.clear(self)
  for _, route in ipairs(self.routes) do
    route:reset(tank)
  end
  -- The mailbox is shared, so resetting only a nested machine must leave it alone.
  if not self.parent then
    messages.clear()
  end
end

---@param subject Subject
---@param body MachineBody
---@return Machine
local function build(subject, body)
  local self = node.new(Machine, subject)
  self.children, self.routes, self.edges, self.brief_stays = {}, {}, {}, {}
  for _, item in ipairs(declare.body(subject, body, FIELDS)) do
    if not declare.is(item, "state") then
      self.routes[#self.routes + 1] = machine_transition.route_from(subject, item, "it lists states and transitions")
    elseif item.machine and item.machine ~= self then
      placement.refuse(item, item.machine, self)
    else
      self.children[#self.children + 1], item.machine = item, self
    end
  end
  if #self.children == 0 then
    declare.fail(subject, 'it is empty; give it at least one state "name" { ... }')
  end
  local states, names = declare.unique(self.children)
  local initial = body.initial or names[1]
  declare.value(subject, "initial", initial, declare.one_of(names))
  self.states, self.initial = states, states[initial]
  self.history, self.flags = body.history, { body.history and "history" or nil }
  flips.clear(self)
  return self
end

---@type fun(name: string): fun(body: MachineBody): Machine
local machine = node.declarer("machine", build)

return exports.watch("lib.machine", {
  machine = machine,
  state = machine_state.state,
  to = machine_transition.to,
  parallel = groups.parallel,
  alternatives = groups.alternatives,
  send = messages.send,
})
