-- HRP without computed priorities: life outranks armour, and armour outranks a kill.
return require("hrp_with") {
  ["collect life"] = { priority = 3 },
  ["collect armour"] = { priority = 2 },
  ["kill somebody"] = { priority = 1 },
}
