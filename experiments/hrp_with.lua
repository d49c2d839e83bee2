-- The HRP brain with some fields of its rules replaced, so that it needs no switches.
--
--   return require("hrp_with") { ["collect life"] = { releaser_safe = false } }

local plans = require("lib.plan")

---@param changes table<string, RuleBody> The fields to replace, by the name of their rule.
---@return Node
local function hrp_with(changes)
  local rule, declared = plans.rule, {}
  -- The brain is not loaded yet, so it declares its rules through this stand-in.
  plans.rule = function(name)
    return function(body)
      declared[name] = true
      for field, value in pairs(changes[name] or {}) do
        body[field] = value
      end
      return rule(name)(body)
    end
  end
  local brain = require("brains.hrp")()
  plans.rule = rule
  for name in pairs(changes) do
    assert(declared[name], 'hrp has no rule called "' .. name .. '"')
  end
  return brain
end

return hrp_with
