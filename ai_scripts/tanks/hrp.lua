-- A tank with the reactive plan for a brain. Change a number, save, and watch it fight differently.
-- `bjs tune hrp` searches the marked ranges for better ones.
return require("brains.hrp") {
  fighting_distance = 25, -- metres from its target: try 6 for a brawler. @tune 4..40
  cautious_below = 0.35,  -- leaves the fight below this share of its life: try 0.7 for a coward. @tune 0..0.7
  ammo_detour = 35,       -- metres out of its way for an ammo box: try 60 for a hoarder. @tune 0..80
}
