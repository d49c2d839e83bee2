-- What an action's function may return, and the status that each result means.

local declare = require("lib.declare")

---@alias Status "running"|"success"|"failure"

local STATUS = declare.one_of({ "running", "success", "failure" })

---@param action Subject
---@param result any What the action's function returned.
---@return Status
local function to_status(action, result)
  if result == nil or result == "running" then
    return "running"
  elseif type(result) == "boolean" then
    return result and "success" or "failure"
  elseif type(result) == "table" and result.tick then
    declare.fail(action, "its function returned " .. declare.describe(result) .. ", not a status; "
      .. "give that node in place of the function, by calling what makes it")
  end
  declare.value(action, "its result", result, STATUS)
  return result
end

return to_status
