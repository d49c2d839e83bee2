-- Keeps the clean-up of an interrupted leaf from undoing what its successor has ordered.
--
-- A behaviour tree cannot always tell that a leaf will take over until it has run. Such a leaf is
-- handed a stand-in for the tank, which notes the controls that it uses. The late clean-up is handed
-- the stand-in too, and its orders to those controls are dropped, as if it had come first.

local orders = {}

---The orders that hold until they are changed, and the control that each one sets.
local CONTROLS = {
  drive = "tracks", go_to = "tracks", stop = "tracks",
  aim_at = "aim", aim_at_tank = "aim", aim_ahead = "aim",
  select_weapon = "weapon",
}

---@type Tank
local real_tank
local count = 0
---The number of the last order to each control.
local last_order = { tracks = 0, aim = 0, weapon = 0 }
---During a late clean-up: the orders that it must not undo are those with a higher number than this.
---@type integer?
local keep_after

local function ignore() end

-- It hands out the game's own methods, not wrappers, so that a wrong argument still blames the caller's line.
local stand_in = setmetatable({}, {
  __index = function(_, key)
    local control = CONTROLS[key]
    if control and not keep_after then
      count = count + 1
      last_order[control] = count
    elseif control and last_order[control] > keep_after then
      return ignore
    end
    return real_tank[key]
  end,
  __newindex = function(_, key, value)
    real_tank[key] = value
  end,
})

---How many orders have been noted so far.
---@return integer
function orders.count()
  return count
end

---A stand-in for the tank, which notes the orders that are given through it.
---@param tank Tank
---@return Tank
function orders.watch(tank)
  if tank ~= stand_in then
    real_tank = tank
  end
  keep_after = nil
  return stand_in
end

---Stops a node, but drops any order of its that would undo a recent one.
---@param leaf Node
---@param tank Tank
---@param since integer The count before the orders that must hold.
function orders.stop_without_undoing(leaf, tank, since)
  if count == since then
    leaf:stop(tank)
    return
  end
  local guarded = orders.watch(tank)
  keep_after = since
  leaf:stop(guarded)
  keep_after = nil
end

return orders
