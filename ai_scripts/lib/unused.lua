-- Warns of a line that makes a node in a think and drops it, as these do:
--
--   if is.life_below(0.3) then   -- makes a condition, which is always truthy, and never asks it
--     collect("life")            -- makes an action, and never ticks it
--   end
--
-- A script may also make a node now and tick it later. So a line is warned of only when it has made
-- nodes in several thinks, and not one of them has ever been used.

local declare = require("lib.declare")

local unused = {}

local THINKS_TO_WARN = 5

---One call, on one line of the script, that makes nodes during thinks.
---@class NodeSource
---@field sample Node The last node that it made, which is the outermost of any that nest.
---@field made integer How many it has made in this think, less those given to a parent.
---@field thinks integer In how many thinks it has left a node unused.
---@field settled boolean True once one of its nodes has been used, or it has been warned of.

---By the script's line, and then by the node's kind and declaration, which tell two skills on one line apart.
---@type table<string, table<string, NodeSource>>
local sources = {}

---The sources that have made a node in this think.
---@type NodeSource[]
local pending = {}

---@type Host
local host

---@param sample Node
---@return string
local function warning(sample)
  local what = declare.describe(sample)
  if sample.made_at == "?" then
    return "the brain makes " .. what .. " on every think and never runs it; "
      .. "call the function that the script returns, as in `return search()`"
  elseif sample.kind == "condition" then
    return sample.made_at .. ": " .. what .. " is made in a think but never asked, so it always counts as true; "
      .. "ask it with :holds(tank), as in `if is.life_below(0.3):holds(tank) then`"
  end
  return sample.made_at .. ": " .. what .. " is made in a think but never ticked, so it does nothing; "
    .. "make it once outside the function, as `local job = ...`, and call `job:tick(tank)` inside"
end

local function review()
  for i = 1, #pending do
    local source = pending[i]
    if source.made > 0 and not source.settled then
      source.thinks = source.thinks + 1
      if source.thinks >= THINKS_TO_WARN then
        source.settled = true
        host.warn(warning(source.sample))
      end
    end
    pending[i], source.made = nil, 0
  end
end

---@param made Node
---@return NodeSource
local function source_of(made)
  local on_line = sources[made.made_at] or {}
  sources[made.made_at] = on_line
  local key = made.kind .. made.where
  on_line[key] = on_line[key] or { sample = made, made = 0, thinks = 0, settled = false }
  return on_line[key]
end

---Starts to watch a new node, if it was made during a think.
---@param made Node
---@param current_host Host
function unused.watch(made, current_host)
  if not current_host.after_think(review) then
    return
  end
  local source = source_of(made)
  if source.settled then
    return
  end
  if source.made == 0 then
    pending[#pending + 1] = source
  end
  host = current_host
  source.sample, source.made = made, source.made + 1
  made.unused_from = source
end

---Notes that a watched node has been ticked or asked.
---@param used Node
function unused.note_use(used)
  used.unused_from.settled = true
  used.unused_from = false
end

---Notes that a node has been given to a parent. From here on it is the parent that must be used.
---@param child Node
function unused.note_parent(child)
  local source = child.unused_from
  if not source then
    return
  end
  child.unused_from = false
  -- The parent may come from the same source, as in `invert(invert(x))`, so only a node that was kept
  -- from an earlier think settles the matter.
  if source.made > 0 then
    source.made = source.made - 1
  else
    source.settled = true
  end
end

return unused
