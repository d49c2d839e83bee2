-- HRP that stops collecting life as soon as none is needed or close.
return require("hrp_with") { ["collect life"] = { releaser_safe = false } }
