-- HRP without computed priorities: its rules always rank in this order.
return require("hrp_with") {
  ["collect life"] = { priority = 5 },
  ["collect prize"] = { priority = 4 },
  ["play objective"] = { priority = 3 },
  ["collect armour"] = { priority = 2 },
  ["kill somebody"] = { priority = 1 },
}
