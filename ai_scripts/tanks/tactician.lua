-- A tank with the tactician for a brain. Switch a behaviour off, save, and watch what it was worth.
return require("brains.tactician") {
  takes_cover = true,  -- hides when it is outmatched, and while it reloads
  dodges = true,       -- swerves from shells and rockets
  avoids_mines = true, -- drives round the mines that it has seen
}
