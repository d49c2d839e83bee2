return require("brains.fsm") { cautious_below = 0.4 }
