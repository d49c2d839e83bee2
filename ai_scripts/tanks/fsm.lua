-- A tank with the state machine for a brain. Change a number, save, and watch it fight differently.
-- `bjs tune fsm` searches the marked ranges for better ones.
return require("brains.fsm") {
  fighting_distance = 25, -- metres from its target: try 6 for a brawler. @tune 4..40
  cautious_below = 0.25,  -- leaves the fight below this share of its life: try 0 for no fear. @tune 0..0.7
  armour_below = 0.15,    -- fetches armour below this share, between fights: try 0.4. @tune 0..0.6
}
