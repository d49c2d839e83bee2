-- How nested machines relate: which state holds which machine, and which state a transition means.
--
-- Inner machines are declared before the ones around them, so names can be looked up only once the
-- whole brain exists. A name means the nearest state that has it: in the transition's own machine,
-- then in those nested in it, then likewise one level further out. `"machine/state"` is exact.

local declare = require("lib.declare")
local placement = require("lib.placement")
local wording = require("lib.wording")

local hierarchy = {}

---Whether a state is another, or holds it at any depth.
---@param outer State
---@param inner State?
---@return boolean
function hierarchy.holds(outer, inner)
  while inner and inner ~= outer do
    inner = inner.machine.parent
  end
  return inner ~= nil
end

---The state of a machine that is a given state, or holds it. Nothing if that lies outside the machine.
---@param machine Machine
---@param state State?
---@return State?
function hierarchy.state_towards(machine, state)
  while state and state.machine ~= machine do
    state = state.machine.parent
  end
  return state
end

---The machine that must switch to reach a state: the innermost running one around it. The states
---above that machine stay as they are.
---@param target State
---@return Machine
function hierarchy.pivot(target)
  local machine = target.machine
  while not machine.current and machine.parent do
    machine = machine.parent.machine
  end
  return machine
end

---Finds the machines in a state's act, however deep in plans and trees, and tells each its parent.
---@param state State
---@param part Node
---@param enterable boolean Whether entering the state is sure to run this part.
---@param found Machine[] Collects them.
local function adopt(state, part, enterable, found)
  if part.kind ~= "machine" then
    for _, child in ipairs(part.children or {}) do
      adopt(state, child, enterable and part.kind == "parallel", found)
    end
    return
  end
  ---@cast part Machine
  if part.parent and part.parent ~= state then
    placement.refuse(part, part.parent, state)
  end
  part.parent, part.enterable = state, enterable
  found[#found + 1] = part
end

---Lists a machine's states, then those below it that a transition can enter.
---@param machine Machine
---@param states State[] Collects them.
---@return State[]
local function states_within(machine, states)
  for _, state in ipairs(machine.children) do
    states[#states + 1] = state
  end
  for _, inner in ipairs(machine.nested) do
    if inner.enterable then
      states_within(inner, states)
    end
  end
  return states
end

---@param state State
---@return string
local function full_name(state)
  return state.machine.name .. "/" .. state.name
end

---The state that a transition names, in a machine or below it.
---@param machine Machine
---@param transition Transition
---@param others string[] Collects the names that did not match, for a suggestion.
---@return State?
local function find_within(machine, transition, others)
  if machine.states[transition.name] then
    return machine.states[transition.name]
  end
  local found
  for _, state in ipairs(states_within(machine, {})) do
    local matches = state.name == transition.name or full_name(state) == transition.name
    if matches and found then
      declare.fail(transition, "two states have that name; write "
        .. wording.list({ full_name(found), full_name(state) }, "or"))
    elseif matches then
      found = state
    else
      others[#others + 1] = transition.name:find("/", 1, true) and full_name(state) or state.name
    end
  end
  return found
end

---@param machine Machine
---@param transition Transition
---@return State
local function resolve(machine, transition)
  local others = {}
  local found = find_within(machine, transition, others)
  while not found and machine.parent do
    machine, others = machine.parent.machine, machine.enterable and {} or others
    found = find_within(machine, transition, others)
  end
  if not found then
    declare.fail(transition, "there is no such state; " .. wording.suggest(transition.name, others))
  end
  return found --[[@as State]]
end

---Looks up where a state's or a machine's transitions lead, and draws its edges for the inspector.
---@param machine Machine
---@param owner State|Machine
local function link_routes(machine, owner)
  owner.edges = {}
  for _, route in ipairs(owner.routes) do
    route:each_leaf(function(transition, path)
      ---@cast transition Transition
      local target = resolve(machine, transition)
      machine.targets[transition.name] = target
      owner.edges[#owner.edges + 1] = { to = target, label = transition:label(path) }
      owner.awaits_outcome = owner.awaits_outcome or transition.outcome ~= nil
    end)
  end
end

---@param machine Machine
local function adopt_all(machine)
  machine.nested = {}
  for _, state in ipairs(machine.children) do
    if state.act then
      adopt(state, state.act, true, machine.nested)
    end
  end
  for _, inner in ipairs(machine.nested) do
    adopt_all(inner)
  end
end

---@param machine Machine
local function link_all(machine)
  machine.targets = {}
  link_routes(machine, machine)
  for _, state in ipairs(machine.children) do
    link_routes(machine, state)
  end
  for _, inner in ipairs(machine.nested) do
    link_all(inner)
  end
  machine.linked = true
end

---Links an outermost machine and all those inside it. Fails on a transition that leads nowhere.
---@param machine Machine
function hierarchy.link(machine)
  adopt_all(machine)
  link_all(machine)
end

return hierarchy
