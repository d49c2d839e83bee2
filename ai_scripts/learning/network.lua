-- A small neural network, as a trainer exports it, and the policy that it makes.

local network = {}

---Each row is one neuron: its weights, and then its bias.
---@alias Layer number[][]

---@param layer Layer
---@param inputs number[]
---@param squashes boolean
---@return number[]
local function apply(layer, inputs, squashes)
  local outputs = {}
  for neuron, row in ipairs(layer) do
    local sum = row[#row]
    for index = 1, #inputs do
      sum = sum + row[index] * inputs[index]
    end
    outputs[neuron] = squashes and math.tanh(sum) or sum
  end
  return outputs
end

---The index of the largest output. Each layer but the last ends in `tanh`.
---@param layers Layer[]
---@param inputs number[]
---@return integer
function network.best(layers, inputs)
  local values = inputs
  for index, layer in ipairs(layers) do
    values = apply(layer, values, index < #layers)
  end
  local best = 1
  for index, value in ipairs(values) do
    if value > values[best] then
      best = index
    end
  end
  return best
end

---Decides once in so many thinks, as it did in training.
---@param layers Layer[]
---@param features fun(tank: Tank): number[]
---@param thinks integer
---@return fun(tank: Tank): integer?
function network.policy(layers, features, thinks)
  local count = -1
  return function(tank)
    count = (count + 1) % thinks
    return count == 0 and network.best(layers, features(tank)) or nil
  end
end

return network
