-- HRP that does not set out for an announced bonus.
return require("hrp_with") { ["collect prize"] = { priority = 0 } }
