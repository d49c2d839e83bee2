-- A state: what happens on the way in, on every think, and on the way out. Its act may be any node,
-- and a machine as the act makes a hierarchy.

local declare = require("lib.declare")
local node = require("lib.node")
local transition = require("lib.machine_transition")

---@class StateBody
---@field act Act? What it does on every think. If that ends and no transition fires, it starts again.
---@field enter fun(tank: Tank, data: any)? Runs on the way in, with the data of the message that led here.
---@field exit fun(tank: Tank)? Runs on the way out, after the act is stopped.
---@field sign string? What the tank shows while it is in this state.
---@field result ("success"|"failure")? Makes it a final state: entering it ends the machine with this result.
---@field [integer] Route Its transitions, tried in order.

---@class State: Node
---@field body StateBody
---@field act Node?
---@field routes Route[]
---@field machine Machine The machine that lists it.
---@field awaits_outcome boolean? True if a transition waits for its act to succeed or fail.
---@field entered_at number
---@field acted boolean? True once its act has been ticked since it was entered.
---@field bound_for State? A state deeper down, which the transition that led here was aiming for.
local State = node.class()
State.belongs_in = "a machine"

local FIELDS = {
  act = declare.ANY, enter = declare.FUNCTION, exit = declare.FUNCTION, result = declare.RESULT, sign = declare.SIGN,
}

---@param tank Tank
---@param target State Itself, or the state below it where a nested machine should start.
---@param data any
function State:enter(tank, target, data)
  self.active, self.acted, self.status = true, false, nil
  self.entered_at, self.bound_for = tank.time, target
  if self.body.enter then
    self.body.enter(tank, data)
  end
end

---@param tank Tank
---@return Status
function State:tick(tank)
  self.acted = true
  local status = self.act and self.act:tick(tank) or "running"
  self.bound_for = nil
  return self:report(status)
end

---Stops the act first, so that in a hierarchy the innermost state exits first.
---@param tank Tank
function State:stop(tank)
  if not self.active then
    return
  end
  self.active = false
  if self.act and self.acted then
    self.act:stop(tank)
  end
  if self.body.exit then
    self.body.exit(tank)
  end
end

---@param tank Tank
function State:forget(tank)
  for _, route in ipairs(self.routes) do
    route:reset(tank)
  end
end

---@param subject Subject
---@param body StateBody
---@return State
local function build(subject, body)
  local self = node.new(State, subject)
  self.body, self.routes, self.edges = body, {}, {}
  for i, item in ipairs(declare.body(subject, body, FIELDS)) do
    self.routes[i] = transition.route_from(subject, item, "it lists transitions, and what it does goes after act =")
  end
  self.sign = body.sign
  if body.result then
    if body.act ~= nil or #self.routes > 0 then
      declare.fail(subject, "a state with a result ends its machine at once, so it can have no act or transitions")
    end
    self.flags = { "result " .. body.result }
  elseif body.act ~= nil then
    self.act = node.from(subject, "act", body.act)
    self.children = { self.act }
  end
  return self
end

---@type fun(name: string): fun(body: StateBody): State
local state = node.declarer("state", build)

return { state = state }
