-- The script that a trainer plays through: it reports the body's features, and takes the choice that comes back.

local body = require("learning.body")

return body.brain(function(tank)
  local action = tank:ask_agent(body.features(tank))
  -- A trainer counts its choices from 0.
  return action and action + 1
end)
