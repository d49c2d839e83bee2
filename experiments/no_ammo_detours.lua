-- HRP that collects ammo only when it has run out.
return require("brains.hrp") { ammo_detour = 0 }
