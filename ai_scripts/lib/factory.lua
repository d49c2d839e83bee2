-- The functions that make nodes, such as `search` and `life_below`. Left uncalled, one looks like any
-- plain function, so each is listed here and a declaration that is given one can refuse it.

local factory = {}

---@type table<function, string>
local examples = {}

---Lists a function as one that makes nodes, and returns it.
---@generic F: function
---@param example string How it is called, such as `"life_below(0.3)"`.
---@param make F
---@return F
function factory.register(example, make)
  examples[make] = example
  return make
end

---How to call a value, if it is a function that makes nodes.
---@param value any
---@return string?
function factory.example(value)
  return examples[value]
end

return factory
