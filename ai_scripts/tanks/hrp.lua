return require("brains.hrp") { cautious_below = 0.4 }
