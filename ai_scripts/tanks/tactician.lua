-- A tank with the tactician for a brain. Switch a behaviour off, save, and watch what it was worth.
return require("brains.tactician") {
  times_boxes = true, -- sets out for a box before it comes back
  dodges = true,      -- swerves and dashes from shells and rockets
  angles_hull = true, -- keeps its front toward the guns that are on it
}
