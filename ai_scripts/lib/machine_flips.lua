-- Notices a machine that keeps switching among the same few states, which leaves a tank twitching
-- on the spot. The usual cause is one threshold used both to enter a state and to leave it.

local node = require("lib.node")
local wording = require("lib.wording")

local flips = {}

-- A stay shorter than this is a brief one.
local BRIEF_SECONDS = 0.45
-- Passing through a state is normal. This many brief stays in one, with no long stay between, is not.
local BRIEF_STAYS_TO_WARN = 4

---Starts the count again.
---@param machine Machine
function flips.clear(machine)
  for _, state in ipairs(machine.children) do
    machine.brief_stays[state.name] = 0
  end
end

---Names the states in the order of their declaration, so that a repeated warning reads the same.
---@param machine Machine
local function warn(machine)
  local names = {}
  for _, state in ipairs(machine.children) do
    if machine.brief_stays[state.name] > 1 then
      names[#names + 1] = state.name
    end
  end
  node.host.warn(machine.where .. ": machine " .. wording.quote(machine.name) .. " flips rapidly "
    .. (#names > 1 and "between " or "in and out of ") .. wording.list(names, "and")
    .. "; give entering and leaving different thresholds")
end

---Counts a stay in a state that is about to be left for another.
---@param machine Machine
---@param tank Tank
---@param state State
function flips.count(machine, tank, state)
  if node.reached(tank, state.entered_at + BRIEF_SECONDS) then
    flips.clear(machine)
    return
  end
  machine.brief_stays[state.name] = machine.brief_stays[state.name] + 1
  if machine.brief_stays[state.name] >= BRIEF_STAYS_TO_WARN then
    warn(machine)
    flips.clear(machine)
  end
end

return flips
