-- HRP that collects life only when it is badly needed.
return require("brains.hrp") { life_detour = 0 }
