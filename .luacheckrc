-- Shipped scripts keep to plain Lua 5.1, and reach the game only through `bjs` and their tank.
std = "lua51"
read_globals = { "bjs" }
max_line_length = 120

-- An argument that is there only to fit a shared signature is `self`, or starts with an underscore.
ignore = { "212/self", "212/_.*" }

-- The editor stubs declare `bjs`, and their functions have no bodies.
files["ai_scripts/api.lua"] = { globals = { "bjs" }, unused_args = false, ignore = { "241/Tank" } }
files["ai_scripts/referee.lua"] = { unused_args = false, ignore = { "241/Battle" } }
