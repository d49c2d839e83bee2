-- Checks on what a skill is given, so that a slip is an error that blames the script's own line.

local declare = require("lib.declare")

local given = {}

local METRES = declare.field_type("a number of metres, 0 or more", function(value)
  return declare.is_number(value) and value >= 0
end)

---The call of a skill that the script is making now, as the subject of an error.
---@param skill string
---@return Subject
function given.call(skill)
  return { kind = skill, name = "", where = bjs.author() }
end

---@param field_type FieldType
---@return fun(skill: string, value: any)
local function check(field_type)
  return function(skill, value)
    if not field_type.accepts(value) then
      local call = given.call(skill)
      declare.not_tank(call, value)
      declare.value(call, "its argument", value, field_type)
    end
  end
end

given.share, given.metres, given.name = check(declare.SHARE), check(METRES), check(declare.NAME)

---The line that first gave each kind of box to a skill. Only a think can tell that the rules lack it.
---@type table<string, string>
given.kind_at = {}

---Checks the name of a kind of box.
---@param skill string
---@param kind any
function given.kind(skill, kind)
  given.name(skill, kind)
  given.kind_at[kind] = given.kind_at[kind] or bjs.author()
end

return given
