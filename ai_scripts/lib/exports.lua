-- Warns of a name that a module lacks, such as `is.enemy_in_sigth`. Lua reads it as nil, and a
-- declaration takes that for a field that was left out. A name that exists costs nothing to read.

local wording = require("lib.wording")

local exports = {}

---As `node.host`, which is out of reach here because `lib.node` is itself watched.
---@type Host
exports.host = bjs

-- So that a loop over made-up names cannot use up a think's budget, or its lines of log.
local MOST_WARNINGS = 6
local warnings = 0

---Whether a read is the game's or the libraries', which probe whatever they are given for `tick` and the like.
---@param reader string The line that reads.
---@return boolean
local function is_probe(reader)
  return reader == "?" or reader:find("lib/", 1, true) ~= nil and reader ~= exports.host.author()
end

---Has a module warn once of each name that is read from it in vain, and returns it.
---@generic T: table
---@param name string As it is required.
---@param module T
---@return T
function exports.watch(name, module)
  local metatable, warned = getmetatable(module) or {}, {}
  function metatable.__index(_, key)
    if warned[key] or type(key) ~= "string" or warnings >= MOST_WARNINGS then
      return nil
    end
    local reader = exports.host.where(2)
    if not is_probe(reader) then
      warned[key], warnings = true, warnings + 1
      local advice = wording.suggest(key, wording.names(module))
      exports.host.warn(reader .. ": " .. name .. " has no " .. wording.quote(key) .. ", so it is nil; " .. advice)
    end
    return nil
  end
  return setmetatable(module, metatable)
end

return exports
