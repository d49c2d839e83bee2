---@meta
-- Everything the game gives a referee script. Editors read this file for completion and type
-- checking; the game never runs it. Distances are metres and times are seconds. `x` runs east
-- and `z` south, from the middle of the map. Angles are degrees, clockwise from north.

---Some tanks: one's id, one's name, the name of a line of the match file, a team's name, or `"players"`.
---@alias Who integer|string

---How a goal stands.
---@alias GoalState "open"|"done"|"failed"

---The whole battle. A referee is handed it ten times a second, first before any tank has moved, and last as time
---runs out. What it changes takes effect in the next tick, though `tanks` shows it at once.
---@class Battle
---@field time number Time since the match began.
---@field time_left number Time until the match ends; 0 in the last call.
---@field difficulty "easy"|"normal"|"hard" What the player chose.
---@field map Map The map's name and size.
---@field memory table Yours to fill. It outlives a reload.
local Battle = {}

---Some tanks, or all of them, in the match file's order, whether or not they are in play.
---@param who? Who
---@return Combatant[]
function Battle:tanks(who) end

---The first of some tanks.
---@param who Who
---@return Combatant
function Battle:tank(who) end

---What happened since the last call, oldest first.
---@param kind? string Only events of this kind, such as `"death"`.
---@return BattleEvent[]
function Battle:events(kind) end

---The boxes on the map now.
---@return Box[]
function Battle:boxes() end

---The brain of the script in a player's seat. Nothing for a person, or for any other tank.
---@param id integer
---@return BrainReport?
function Battle:brain(id) end

---Whether the first player's tank has room to drive at a point.
---@param x number
---@param z number
---@return boolean
function Battle:is_open(x, z) end

---A point of open ground, by the match's seed, from which most of the map can be reached.
---@return number x
---@return number z
function Battle:random_place() end

---Whether a tank at one point could see a tank at another.
---@param from_x number
---@param from_z number
---@param to_x number
---@param to_z number
---@return boolean
function Battle:line_of_sight(from_x, from_z, to_x, to_z) end

---Brings into play those of some tanks that are in reserve or destroyed. They spread out round the point. With no
---point, a tank starts where the match file says the first time, and otherwise away from its enemies.
---@param who Who
---@param x? number
---@param z? number
---@param facing? number
function Battle:bring_in(who, x, z, facing) end

---Takes some tanks out of play, with no death.
---@param who Who
function Battle:remove(who) end

---Moves the first of some tanks, if it is in play.
---@param who Who
---@param x number
---@param z number
---@param facing? number Defaults to the way that it faces.
function Battle:place(who, x, z, facing) end

---Sets the life of those that are in play, up to their class's.
---@param who Who
---@param life number Above 0.
function Battle:set_life(who, life) end

---Sets their armour, up to their class's most.
---@param who Who
---@param armour number
function Battle:set_armour(who, armour) end

---Sets their rounds for one weapon, up to its most.
---@param who Who
---@param weapon string
---@param rounds integer
function Battle:set_ammo(who, weapon, rounds) end

---Puts a box on the ground, where it lies until it is taken. Past 32 such boxes, the oldest goes.
---@param kind string Such as `"life"`.
---@param x number
---@param z number
function Battle:add_box(kind, x, z) end

---Takes away every box that `add_box` put down.
function Battle:clear_boxes() end

---Lists a goal on the screen, until the next call. There can be 8.
---@param text string
---@param state? GoalState Defaults to `"open"`.
---@param progress? string Such as `"2 of 5"`.
function Battle:goal(text, state, progress) end

---Lists a medal, until the next call. Those that hold when the mission is passed are won. There can be 3.
---@param text string
---@param holds boolean
function Battle:medal(text, holds) end

---Marks a circle of ground until the next call, for players to see and for `tank:marks`. There can be 16 marks.
---@param kind MarkKind
---@param x number
---@param z number
---@param radius number
---@param label? string
function Battle:mark(kind, x, z, radius, label) end

---Marks those of some tanks that are in play, wherever they are, until the next call.
---@param kind MarkKind
---@param who Who
---@param label? string
function Battle:mark_tanks(kind, who, label) end

---Shows up to 300 characters to the players. An action in braces, such as `{Fire}`, is shown as its key.
---@param text string
---@param speaker? string
---@param seconds? number Defaults to long enough to read it.
function Battle:say(text, speaker, seconds) end

---Ends the match: the mission is passed. Only the first verdict counts.
---@param reason string
function Battle:pass(reason) end

---Ends the match: the mission is failed.
---@param reason string
---@param time? number When it went wrong, which is where its replay opens. Defaults to now.
function Battle:fail(reason, time) end

---Ends one round of a contest. `bjs test` adds up the rounds, and passes the series if `ours` is the greater.
---@param ours integer
---@param theirs integer
function Battle:settle(ours, theirs) end

---A tank, as it truly is.
---@class Combatant
---@field id integer Its place in the match, from 1.
---@field name string Its name.
---@field team string? Its team, in a team mode.
---@field class string Its class.
---@field player boolean True in a `Human` seat, whoever drives it.
---@field alive boolean True while it is in play.
---@field out boolean True while it is neither in play nor about to come back by itself.
---@field x number East of the middle.
---@field z number South of the middle.
---@field speed number Forward speed; negative in reverse.
---@field heading number Where the hull points.
---@field turret number Where the gun points.
---@field life number Life left.
---@field max_life number Life when whole.
---@field armour number Armour left.
---@field weapon string The weapon in use.
---@field rounds integer Rounds left, of all weapons.
---@field sign string? The sign that it shows.
---@field score integer Its score.
---@field kills integer Its last blows and pushes.
---@field deaths integer How often it was destroyed.
---@field shots integer The shots that it fired.
---@field hits integer Those that reached an enemy.
---@field boxes integer The boxes that it took.
---@field captures integer The flags that it brought home.
---@field driven number How far it has driven.
---@field damage_dealt number The life and armour that it took from enemies.
---@field damage_taken number The life and armour that it lost to any tank.

---Something that happened to a tank, or that it did. `switch` and `message` come only from scripts in players' seats.
---@class BattleEvent
---@field kind "spawn"|"fire"|"dash"|"hit"|"bounce"|"death"|"pickup"|"break"|"switch"|"message" What happened.
---@field tank integer The tank that appeared, fired, dashed, was hit, died, took, broke, switched or sent.
---@field by integer? Who hit it, or is credited with its death.
---@field weapon string? The weapon, or else `"ram"`, `"fall"`, `"barrel"` or `"storm"`.
---@field damage number? The life and armour that a hit took.
---@field side Side? The side that was hit.
---@field bonus string? The kind of box.
---@field prop string? The kind of prop that broke.
---@field owner string? The machine, plan or tree that switched.
---@field from string? What it ran before.
---@field to string? What it runs now.
---@field reason string? Why it switched.
---@field topic string? A message's topic.

---A bonus box.
---@class Box
---@field kind string Such as `"life"`.
---@field x number East of the middle.
---@field z number South of the middle.

---A brain, as the inspector would draw it.
---@class BrainReport
---@field kind string The kind of its root, such as `"machine"` or `"plan"`; `"function"` for a plain function.
---@field nodes NodeReport[] Every node, each before its children.

---One node of a brain.
---@class NodeReport
---@field kind string Such as `"state"`, `"rule"` or `"action"`.
---@field name string The name that it was declared with.
---@field active boolean True if it is on the running branch.
---@field depth integer 0 for the root, 1 for its children, and so on.
