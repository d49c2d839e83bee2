-- Refuses a node that is in two places of one brain, where each place would spoil the other's progress.
--
-- It is checked as each parent is declared, so it also holds for a tree that a plain function ticks.
-- Two parents may hold one node as long as no third holds them both: a script may wrap a node that
-- it keeps in a new `timeout` for each use.

local declare = require("lib.declare")
local wording = require("lib.wording")

local placement = {}

local NO_CHILDREN = {}

-- No node can be in two places until one has been given to a parent twice, so until then none is searched for.
local any_reused = false

---A child's place, as an error shows it: `child 2 of sequence "attack" (bot.lua:7)`.
---@param parent Node
---@param index integer?
---@return string
local function describe_place(parent, index)
  local text = declare.describe(parent) .. (parent.where and " (" .. parent.where .. ")" or "")
  if index and parent.labels and parent.labels[index] then
    return "branch " .. wording.quote(parent.labels[index]) .. " of " .. text
  elseif index and #parent.children > 1 then
    return "child " .. index .. " of " .. text
  end
  return text
end

---@param child Node
---@return string
local function describe_child(child)
  local made_at = child.made_at or child.where
  return declare.describe(child) .. (made_at and ", made at " .. made_at .. "," or "")
end

---@param parent Node
---@param problem string
local function fail(parent, problem)
  error((parent.where or bjs.author()) .. ": " .. problem .. "; make a new node for each place", 0)
end

---Raises the error for a node that has two parents, at the line of the second.
---@param child Node
---@param first Node
---@param second Node
---@param first_index? integer Where the first lists it.
---@param second_index? integer
function placement.refuse(child, first, second, first_index, second_index)
  fail(second, describe_child(child) .. " is in two places: " .. describe_place(first, first_index)
    .. " and " .. describe_place(second, second_index))
end

---@param parent Node
---@param parents table<Node, Node|true> The parent of each node found so far. The top has `true`.
---@param indexes table<Node, integer> Where that parent lists it.
local function search(parent, parents, indexes)
  for index, child in ipairs(parent.children or NO_CHILDREN) do
    if type(child) == "table" and not child.is_shareable then
      local first = parents[child]
      if first == true then
        fail(parent, describe_child(child) .. " is inside itself, as " .. describe_place(parent, index))
      elseif first then
        placement.refuse(child, first --[[@as Node]], parent, indexes[child], index)
      end
      parents[child], indexes[child] = parent, index
      search(child, parents, indexes)
    end
  end
end

---Fails if any node is below this one twice, or is below itself.
---@param top Node
function placement.check(top)
  search(top, { [top] = true }, {})
end

---Notes the children of a node that has just been declared, and fails if it holds any node twice.
---@param parent Node
function placement.adopt(parent)
  if not parent.children then
    return
  end
  for _, child in ipairs(parent.children) do
    if type(child) == "table" and not child.is_shareable then
      any_reused = any_reused or child.has_parent == true
      child.has_parent = true
    end
  end
  if any_reused then
    placement.check(parent)
  end
end

return placement
