-- A transition: `to "state" { ... }`. It fires when all the triggers it was given are met, and at
-- once if it was given none. It keeps no run state, so several states may share one.

local condition = require("lib.condition")
local declare = require("lib.declare")
local messages = require("lib.machine_messages")
local node = require("lib.node")
local unused = require("lib.unused")
local wording = require("lib.wording")

---@class TransitionBody
---@field when Test? Fires when this holds.
---@field on string? Fires on this message or game event, or on the act's `"success"` or `"failure"`.
---@field topic string? With `on = "message"`: only a team-mate's message on this topic.
---@field after number? Fires once the state has been active for this many seconds.
---@field action fun(tank: Tank, data: any)? Runs between the old state's exit and the new one's entry.

---Its `name` is the name of the state it leads to.
---@class Transition: Node
---@field when Condition?
---@field on string? The message that it waits for.
---@field outcome Status? The result of the act that it waits for.
---@field topic string?
---@field after number?
---@field action fun(tank: Tank, data: any)?
local Transition = node.class()
Transition.belongs_in = "a state or a machine"
Transition.is_shareable = true

---What a state or machine lists as its ways out: a transition, or a decision tree with some as leaves.
---@alias Route Transition|Decision

local OUTCOMES = { "success", "failure" }

local FIELDS = {
  when = declare.ANY,
  on = declare.NAME,
  topic = declare.NAME,
  after = declare.SECONDS,
  action = declare.FUNCTION,
}

---A lone transition is a decision tree of one leaf, which lets a machine link both alike.
---@param visit fun(leaf: Node, path: string?)
function Transition:each_leaf(visit)
  visit(self)
end

---A machine never calls this, so being checked means that its decision tree is in no machine.
function Transition:check()
  declare.fail(self, "its decision tree must be listed among the transitions of a state or a machine")
end
Transition.tick = Transition.check

---@param tank Tank
---@param machine Machine
---@return Message?
function Transition:find_message(tank, machine)
  for _, message in ipairs(messages.arrived(tank, self.on)) do
    if message.name == self.on and messages.is_news(message, machine) then
      local on_topic = not self.topic or (type(message.data) == "table" and message.data.topic == self.topic)
      if on_topic and (not self.when or self.when:holds(tank, message.data)) then
        return message
      end
    end
  end
  return nil
end

---@param tank Tank
---@param machine Machine
---@param outcome Status? How the current state's act has just ended, if it has.
---@return boolean fires
---@return Message? message The message that fired it.
function Transition:fires(tank, machine, outcome)
  if self.outcome and self.outcome ~= outcome then
    return false
  elseif self.after and not node.reached(tank, machine.current.entered_at + self.after) then
    return false
  elseif self.on then
    local message = self:find_message(tank, machine)
    return message ~= nil, message
  end
  return not self.when or self.when:holds(tank)
end

---@param self Transition
---@param path string? The answers that lead to it in a decision tree.
---@param outcome string? The words for its outcome.
---@param when string? The words for its condition.
---@return string
local function list_triggers(self, path, outcome, when)
  local message = self.topic or self.on
  -- Appending nil appends nothing, so only the parts that apply are kept.
  local parts = { path }
  parts[#parts + 1] = outcome
  parts[#parts + 1] = message and "message " .. wording.quote(message)
  parts[#parts + 1] = self.after and "after " .. wording.value(self.after) .. " s"
  parts[#parts + 1] = when
  return #parts > 0 and table.concat(parts, ", ") or "always"
end

---The text on its arrow in the inspector.
---@param path string?
---@return string
function Transition:label(path)
  return list_triggers(self, path, self.outcome, self.when and self.when.name)
end

---Why it has just fired.
---@param state State The state that it fired in.
---@param route Route Itself, or the decision tree that led to it.
---@return string
function Transition:reason(state, route)
  local path = route ~= self and (route --[[@as Decision]]):explain() or nil
  local outcome = self.outcome and node.outcome(state, self.outcome)
  return list_triggers(self, path, outcome, self.when and self.when:explain())
end

---A message may have any name, so only a game event in another spelling is remarked on.
---@param subject Subject
---@param on string?
local function warn_if_misspelt(subject, on)
  local letters = on and on:lower():gsub("[%s_-]", "")
  if letters ~= on and messages.EVENTS[letters] then
    local advice = '%s: on = "%s" waits for a message of your own. Did you mean "%s"?'
    bjs.warn(advice:format(subject.where, on, letters))
  end
end

---@param subject Subject
---@param body TransitionBody
---@return Transition
local function build(subject, body)
  declare.fields(subject, body, FIELDS)
  if body.topic and body.on ~= "message" then
    declare.fail(subject, 'topic needs on = "message"')
  end
  local self = node.new(Transition, subject)
  self.topic, self.after, self.action = body.topic, body.after, body.action
  if declare.RESULT.accepts(body.on) then
    self.outcome = body.on --[[@as Status]]
  elseif body.on and wording.nearest(body.on, OUTCOMES) then
    -- Any other word is a message, so this slip would wait for ever in silence.
    declare.fail(subject, "on = " .. wording.quote(body.on) .. "; " .. wording.suggest(body.on, OUTCOMES))
  else
    self.on = body.on
    warn_if_misspelt(subject, body.on)
  end
  if body.when ~= nil then
    self.when = condition.from(subject, "when", body.when)
  end
  return self
end

---Accepts a transition, or a decision tree whose leaves are all transitions, and fails on anything else.
---@param subject Subject The state or machine that lists it.
---@param item any
---@param advice string What the author may have meant, if it is neither.
---@return Route
local function route_from(subject, item, advice)
  if not (declare.is(item, "to") or declare.is(item, "decision")) then
    declare.fail(subject, "cannot list " .. declare.describe(item) .. "; " .. advice)
  end
  item:each_leaf(function(leaf)
    if leaf.kind ~= "to" then
      declare.fail(item, 'as transitions, its leaves must be to "state" { ... }, got ' .. declare.describe(leaf))
    end
  end)
  unused.note_parent(item)
  return item
end

---@type fun(state_name: string): fun(body: TransitionBody): Transition
local to = node.declarer("to", build)

return { to = to, route_from = route_from }
