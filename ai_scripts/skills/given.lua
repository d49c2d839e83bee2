-- Checks on what a skill is given, so that a slip is an error that blames the script's own line.
--
-- A skill must call these directly, from the function that the script calls.

local declare = require("lib.declare")

local given = {}

local METRES = declare.field_type("a number of metres, 0 or more", function(value)
  return declare.is_number(value) and value >= 0
end)

---@param field_type FieldType
---@return fun(skill: string, value: any)
local function check(field_type)
  return function(skill, value)
    -- Level 1 is this function, 2 is the skill and 3 is the script.
    local subject = { kind = skill, name = "", where = bjs.where(3) }
    if type(value) == "table" and value.go_to then
      error(skill .. " was given where its result is wanted; call it, as in " .. skill .. "(...)", 0)
    end
    declare.value(subject, "its argument", value, field_type)
  end
end

given.share, given.metres, given.name = check(declare.SHARE), check(METRES), check(declare.NAME)

return given
