-- The options of a brain: what a tank script gives, laid over the brain's defaults.
--
-- A mistake is an error at load that blames the tank script's line, and a misspelt name comes with
-- the nearest valid one.

local declare = require("lib.declare")

local AMOUNT = declare.field_type("a number, 0 or more", function(value)
  return declare.is_number(value) and value >= 0 and value < math.huge
end)

---Checks the options that a brain was given, and fills in the rest. The brain must call it directly.
---@generic T: table
---@param brain string The brain's name.
---@param defaults T Every option, each a number or a boolean. One that ends in `_below` or `_at` is a share.
---@param given T?
---@return T
local function with_defaults(brain, defaults, given)
  -- Level 1 is this function, 2 is the brain and 3 is the tank script.
  local subject = { kind = "brain", name = brain, where = bjs.where(3) }
  declare.not_tank(subject, given)
  if given ~= nil and type(given) ~= "table" then
    declare.fail(subject, "expected { ... } with its options, got " .. declare.describe(given))
  end
  local types, options = {}, {}
  for name, default in pairs(defaults) do
    local number = (name:find("_below$") or name:find("_at$")) and declare.SHARE or AMOUNT
    types[name], options[name] = type(default) == "boolean" and declare.FLAG or number, default
  end
  declare.fields(subject, given or {}, types)
  for name, value in pairs(given or {}) do
    options[name] = value
  end
  return options
end

return with_defaults
