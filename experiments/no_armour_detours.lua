-- HRP that never goes out of its way for armour.
return require("brains.hrp") { armour_detour = 0 }
