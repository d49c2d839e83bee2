return require("brains.hrp") {
  fighting_distance = 9, -- @tune 4..40
}
