-- The tank's mailbox. Each tank has a Lua state of its own, so one mailbox serves all its machines.
--
-- A message arrives on the think after it is sent, or once its delay is over, so it does not matter
-- which of two parallel machines thinks first. It lasts for that one think: each machine may act on
-- it once, and it is dropped if no active state listens. The game's events are read the same way.

local declare = require("lib.declare")
local node = require("lib.node")

local messages = {}

---@class Message
---@field name string
---@field data any What the sender attached. For one of the game's events, the event itself.
---@field due number When it arrives.
---@field taken table<Machine, boolean>? The machines that have acted on it.

---@class SendOptions
---@field delay number? Seconds until it arrives.
---@field data any Handed to the `when`, `action` and `enter` of the transition that it fires.

---The kinds of the game's events, which `on` can name as it names any message.
local EVENTS = {
  hit = true, bounce = true, struck = true, kill = true, assist = true, death = true, pickup = true, heard = true,
  message = true,
}
messages.EVENTS = EVENTS

local TANK = declare.field_type("the tank", function(value)
  return type(value) == "table"
end)
local SEND_OPTIONS = { delay = declare.SECONDS, data = declare.ANY }

-- The mailbox is sorted only while a machine runs, so a machine that starts may find old messages
-- in it. It ignores those that were due more than about a think before.
local STALE_SECONDS = 0.15

local waiting = {} ---@type Message[]
local arrived = {} ---@type Message[]
local sorted_at = nil ---@type number?
local events_read = false

---@param list any[]
---@param length integer
local function truncate(list, length)
  for i = #list, length + 1, -1 do
    list[i] = nil
  end
end

---Drops the last think's messages and brings in this one's. Only a think's first call does anything.
---@param tank Tank
function messages.deliver(tank)
  if sorted_at == tank.time then
    return
  end
  sorted_at, events_read = tank.time, false
  truncate(arrived, 0)
  local kept = 0
  for _, message in ipairs(waiting) do
    if node.reached(tank, message.due) then
      arrived[#arrived + 1] = message
    else
      kept = kept + 1
      waiting[kept] = message
    end
  end
  truncate(waiting, kept)
end

---@param tank Tank
local function read_events(tank)
  events_read = true
  for _, event in ipairs(tank:events()) do
    arrived[#arrived + 1] = { name = event.kind, data = event, due = tank.time }
  end
end

---This think's messages. The game's events cost a call, so they are read only for one who wants them.
---@param tank Tank
---@param wanted string The name that the caller listens for.
---@return Message[]
function messages.arrived(tank, wanted)
  if EVENTS[wanted] and not events_read then
    read_events(tank)
  end
  return arrived
end

---Whether a machine may still act on a message.
---@param message Message
---@param machine Machine
---@return boolean
function messages.is_news(message, machine)
  return message.due >= machine.started_at - STALE_SECONDS and not (message.taken and message.taken[machine])
end

---Notes that a machine has acted on a message, so that the state it switches to will not act on it too.
---@param message Message
---@param machine Machine
function messages.take(message, machine)
  message.taken = message.taken or {}
  message.taken[machine] = true
end

---Sends a message to this tank's own machines. To reach team-mates, use `tank:send`.
---@param tank Tank
---@param name string
---@param options? SendOptions
function messages.send(tank, name, options)
  local where = node.host.where(2)
  declare.value({ kind = "send", name = "", where = where }, "its first argument", tank, TANK)
  local subject = node.subject("send", name, where)
  if declare.RESULT.accepts(name) then
    declare.fail(subject, "that name is kept for the result of a state's act")
  elseif options ~= nil and type(options) ~= "table" then
    declare.fail(subject, "expected { delay =, data = }, got " .. declare.describe(options))
  end
  options = options or {}
  declare.fields(subject, options, SEND_OPTIONS)
  messages.deliver(tank)
  waiting[#waiting + 1] = { name = name, data = options.data, due = tank.time + (options.delay or 0) }
end

---Empties the mailbox.
function messages.clear()
  truncate(waiting, 0)
  truncate(arrived, 0)
  sorted_at = nil
end

return messages
