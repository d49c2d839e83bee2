---@meta
-- Everything the game gives a tank script. Editors read this file for completion and type
-- checking; the game never runs it. Distances are metres and times are seconds. `x` runs east,
-- `z` south and `y` up, from the middle of the map. Angles are degrees, clockwise from north.

---How a journey is going.
---@alias Journey "moving"|"arrived"|"unreachable"

---A side of a hull. `"side"` is its left or its right.
---@alias Side "front"|"side"|"rear"|"top"

---What a mission wants done at a mark.
---@alias MarkKind "reach"|"hold"|"protect"|"destroy"|"avoid"

---A colour to draw in.
---@alias Colour "white"|"red"|"orange"|"yellow"|"green"|"cyan"|"blue"|"purple"

---Your tank. A brain is handed it on every think, with its fields up to date. Setting one, other than
---`memory`, changes nothing in the match.
---@class Tank
---@field id integer Its place in the match, from 1.
---@field name string Its name on the scoreboard.
---@field class string Its class, such as `"scout"`.
---@field team string? Its team, in a team mode.
---@field mode "deathmatch"|"team deathmatch"|"capture the flag"|"last tank standing"|"hold the zone" The match's mode.
---@field x number East of the middle.
---@field y number Height.
---@field z number South of the middle.
---@field vx number Velocity east.
---@field vz number Velocity south.
---@field speed number Forward speed; negative in reverse.
---@field max_speed number Top speed on ordinary ground.
---@field turn_rate number How fast the hull can turn, in degrees a second.
---@field dash_in number Time until it can dash.
---@field heading number Where the hull points, 0 to 360.
---@field turret number Where the gun points, 0 to 360.
---@field life number Life left.
---@field max_life number Life when whole.
---@field armour number Armour left. It absorbs damage before life does.
---@field max_armour number The most armour it can carry.
---@field armor number The same as `armour`.
---@field max_armor number The same as `max_armour`.
---@field shielded boolean True while the spawn shield holds. Firing drops it.
---@field boosts table<string, number> Time left of each boost that it has, by the name of its bonus.
---@field stars integer One for each kill and assist of this life, up to the rules' limit. Each makes its gun stronger.
---@field sides table<Side, number> What damage to each side of any hull is multiplied by.
---@field bonus_kinds table<string, BonusKind> What each kind of box gives, by its name.
---@field ram number The damage its front does in a crash, for each metre a second; 0 for most classes.
---@field lives integer? Lives left, with this one, in last tank standing.
---@field weapon string The weapon in use.
---@field reloading number Time until the gun can fire.
---@field ammo table<string, integer> Rounds left, by weapon name.
---@field weapons Weapon[] Every weapon, as its class fires it, in the order of the number keys.
---@field score integer Its score.
---@field time number Time since the match began.
---@field time_left number Time until the match ends.
---@field map Map The map's name and size.
---@field memory table Yours to fill. It outlives a respawn, and a reload, which gives its objects the new methods.
local Tank = {}

---Works the tracks yourself. Holds until changed, and cancels a journey.
---@param throttle number From -1 (full reverse) to 1 (full ahead).
---@param steer number From -1 (left) to 1 (right).
function Tank:drive(throttle, steer) end

---Names a destination. The game finds a path, follows it and steers round other tanks. Holds
---until changed, and is cheap to ask on every think.
---@param x number
---@param z number
---@return Journey
function Tank:go_to(x, z) end

---Keeps your route out of a circle, where it can. Holds until your next think, and weighs on `go_to` and `path_cost`.
---@param x number
---@param z number
---@param radius number
---@param cost? number What a metre inside it counts as, from 1 to 1000. Defaults to 10.
function Tank:avoid(x, z, radius, cost) end

---Like `avoid`, for only the ground that a tank at a point can see: an enemy's line of fire.
---@param x number
---@param z number
---@param range number
---@param cost? number
function Tank:avoid_sight(x, z, range, cost) end

---Asks for a burst of speed, until the next think: backward if the throttle is in reverse, and otherwise ahead.
---Nothing happens unless `dash_in` is 0, nor while you carry a flag.
function Tank:dash() end

---Brakes to a halt, and cancels a journey.
function Tank:stop() end

---Keeps the gun on a tank that you know of, with lead and with the shell's drop allowed for.
---Holds until changed. Like every gun order, it takes effect after your skill's reaction time.
---@param id integer
function Tank:aim_at_tank(id) end

---Keeps the gun on a point, with the shell's drop allowed for. Holds until changed.
---@param x number
---@param z number
---@param y? number Defaults to the ground there.
function Tank:aim_at(x, z, y) end

---Points the gun the way the hull points, as it does at the start of each life.
function Tank:aim_ahead() end

---Holds the trigger until the next think. The gun fires when it is loaded and on its aim.
function Tank:fire() end

---Changes weapon.
---@param name string
function Tank:select_weapon(name) end

---Where a shot fired now would meet a tank that holds its course. Nothing if you do not know of it.
---@param id integer
---@param weapon? string Defaults to the weapon in use.
---@return number? x
---@return number? z
---@return number? y
function Tank:lead(id, weapon) end

---The enemies you know of, nearest first: in sight, on radar, or remembered. In a crowd, they are
---the nearest ten, as the rules' `attention` says.
---@param reuse? Contact[] A list from an earlier call, to refill. That is quicker, and each enemy keeps its table.
---@return Contact[]
function Tank:enemies(reuse) end

---Your living team-mates, nearest first. They are always on radar.
---@param reuse? Contact[] As for `enemies`.
---@return Contact[]
function Tank:allies(reuse) end

---What you know of one tank. Nothing once it is dead or forgotten.
---@param id integer
---@return Contact?
function Tank:contact(id) end

---The bonus boxes on the map now, nearest first.
---@param kind? string Only boxes of this kind, such as `"life"`.
---@param most? integer Only this many.
---@return Bonus[]
function Tank:bonuses(kind, most) end

---The nearest box of a kind that you can drive to.
---@param kind string Such as `"life"`.
---@return Bonus?
function Tank:nearest_bonus(kind) end

---The places where boxes appear, in the map's order, whether or not a box is there now.
---@return Bonus[]
function Tank:bonus_spots() end

---The spots of the bonuses that are announced, each with its `due_in`.
---@return Bonus[]
function Tank:announced() end

---The things near you that can move or break, nearest first. They block sight and shots. `go_to` drives round them
---where it can, and otherwise shoves or batters its way through.
---@param kind? string Only props of this kind, such as `"barrel"`.
---@param range? number Defaults to how far you can see.
---@return Prop[]
function Tank:props(kind, range) end

---Your team's flag and the other team's, in capture the flag. Nothing in other modes.
---@return Flag? ours
---@return Flag? theirs
function Tank:flags() end

---The circle of calm, in last tank standing. Nothing in other modes.
---@return Storm?
function Tank:storm() end

---The ground to hold, in hold the zone. Nothing in other modes.
---@return Zone?
function Tank:zone() end

---The places and tanks that a mission has marked, nearest first. Every tank is told of them.
---@param kind? string Only marks of this kind, such as `"reach"`.
---@return Mark[]
function Tank:marks(kind) end

---The mines that you have laid, oldest first. Soon after you lay one, you can set it off too.
---@return Shot[]
function Tank:own_mines() end

---Other tanks' shots and mines in sight, nearest first.
---@return Shot[]
function Tank:shots() end

---What happened since your last think, oldest first.
---@param kind? string Only events of this kind, such as `"hit"`.
---@return Event[]
function Tank:events(kind) end

---The straight distance to a point.
---@param x number
---@param z number
---@return number
function Tank:distance_to(x, z) end

---How far the hull must turn to face a point, from -180 (left) to 180 (right).
---@param x number
---@param z number
---@return number
function Tank:bearing_to(x, z) end

---Whether a tank at one point could see a tank at another. Ground, obstacles and props block the view.
---@param from_x number
---@param from_z number
---@param to_x number
---@param to_z number
---@return boolean
function Tank:line_of_sight(from_x, from_z, to_x, to_z) end

---Whether you could drive to a point. It needs no search.
---@param x number
---@param z number
---@return boolean
function Tank:can_reach(x, z) end

---The cost of the best path to a point, in metres of ordinary ground. Nothing if there is no
---path. It runs a search, which is charged to this think's budget.
---@param x number
---@param z number
---@return number?
function Tank:path_cost(x, z) end

---The ground at a point. Nothing over a drop.
---@param x number
---@param z number
---@return Ground?
function Tank:ground(x, z) end

---Sends a message to your team-mates. It reaches each as a `"message"` event on its next think.
---@param topic string
---@param data? any Numbers, strings, booleans and tables of them. It is copied.
function Tank:send(topic, data) end

---Hands a report to the agent in another program that plays through this script, and gives that agent's latest
---action. Nothing until there is one.
---@param report any Numbers, strings, booleans and tables of them, up to 2,000 keys and values.
---@return any
function Tank:ask_agent(report) end

---Shows a sign over your tank, to all who can see it, in place of any that your brain's nodes give.
---@param text string? A sign's name, such as `"fleeing"`, or up to 20 characters of your own. Nil shows none.
---@param seconds? number 2 unless given.
function Tank:show_sign(text, seconds) end

---Draws a line on the ground until your next think. The inspector shows it.
---@param from_x number
---@param from_z number
---@param to_x number
---@param to_z number
---@param colour? Colour
function Tank:draw_line(from_x, from_z, to_x, to_z, colour) end

---Draws a circle on the ground until your next think.
---@param x number
---@param z number
---@param radius number
---@param colour? Colour
function Tank:draw_circle(x, z, radius, colour) end

---Writes a label at a point until your next think.
---@param x number
---@param z number
---@param text string
---@param colour? Colour
function Tank:draw_label(x, z, text, colour) end

---Another tank, as you last sensed it.
---@class Contact
---@field id integer Its place in the match.
---@field name string Its name.
---@field class string Its class.
---@field x number Its last known position, east.
---@field y number Its last known height.
---@field z number Its last known position, south.
---@field vx number Its last known velocity east.
---@field vz number Its last known velocity south.
---@field distance number How far that position is from you.
---@field bearing number How far your hull must turn to face it, -180 to 180.
---@field visible boolean True if it is in sight now.
---@field age number Time since you last sensed it: 0 while it is in sight or on radar.
---@field heading number? Where its hull pointed when you last saw it. Nothing if you never have.
---@field turret number? Where its gun pointed when you last saw it.
---@field life number? Its life when you last saw it.
---@field armour number? Its armour when you last saw it.
---@field armor number? The same as `armour`.
---@field shielded boolean True if it had a spawn shield when you last saw it.
---@field stars integer? Its stars when you last saw it.
---@field side Side? The side that it shows you, if it still points as it did.
---@field boost string? The bonus whose glow it had when you last saw it.
---@field sign string? The sign that it shows, while it is in sight.

---A bonus box, or the spot where one appears.
---@class Bonus
---@field id integer The number of its spot. A box that a tank has dropped has a number beyond those.
---@field kind string Such as `"life"`, `"ammo"` or `"armour"`.
---@field lasts number How long its boost lasts; 0 for a kind that has none.
---@field due_in number? For an announced kind, time until it is back; 0 while it is on the map.
---@field x number East of the middle.
---@field z number South of the middle.
---@field distance number How far it is from you.

---What a kind of box gives.
---@class BonusKind
---@field life number The life that it adds.
---@field armour number The armour that it adds.
---@field ammo number How many boxes' worth of ammo it adds.
---@field lasts number How long its boost lasts; 0 for a kind that has none.
---@field respawn number How long its spot stays empty.
---@field dropped boolean True if a destroyed tank drops one.
---@field announced boolean True if everyone is told when it is due.

---A crate, a barrel, a panel of wall or a wreck.
---@class Prop
---@field id integer Its number, which never changes.
---@field kind "crate"|"barrel"|"wall"|"wreck" What it is.
---@field x number East of the middle.
---@field y number The height of its middle.
---@field z number South of the middle.
---@field distance number How far it is from you.
---@field life number The damage that would break it.
---@field splash number The radius of its blast; 0 for all but a barrel.

---The ground that scores for the team that alone has a tank on it.
---@class Zone
---@field x number Its middle, east.
---@field z number Its middle, south.
---@field radius number Its radius.
---@field distance number How far its middle is from you.
---@field state "empty"|"ours"|"theirs"|"contested" Who is in it.
---@field moves_in number? Time until it moves. Nothing if it never does.
---@field next_x number Where it will move to, east.
---@field next_z number Where it will move to, south.

---A place or a tank that a mission has marked. Its kind says what the players should do about it.
---@class Mark
---@field kind MarkKind What it is for.
---@field label string What the screen calls it, which may be empty.
---@field x number Its middle, east.
---@field z number Its middle, south.
---@field radius number Its radius; 0 for a tank.
---@field distance number How far its middle is from you.
---@field tank integer? The id of the tank that it is on.

---A team's flag. Everyone always knows where it is.
---@class Flag
---@field x number East of the middle.
---@field z number South of the middle.
---@field distance number How far it is from you.
---@field home_x number Its base, east.
---@field home_z number Its base, south.
---@field at_home boolean True while it stands at its base.
---@field carrier integer? The id of the tank that has it.

---The circle outside which the storm hurts. It shrinks to nothing.
---@class Storm
---@field x number Its middle, east.
---@field z number Its middle, south.
---@field radius number Its radius now.
---@field distance number How far its middle is from you.
---@field closes_in number Time until nothing is left of it.

---A shot in flight, or a mine.
---@class Shot
---@field weapon string The weapon that fired it.
---@field x number East of the middle.
---@field y number Height.
---@field z number South of the middle.
---@field vx number Velocity east.
---@field vy number Velocity up.
---@field vz number Velocity south.
---@field distance number How far it is from you.

---Something that happened. `hit`: a shot, a blast or a ram hurt you; the storm gives no event. `bounce`: a shot
---glanced off you. `struck`: you hit an enemy. `kill` and `assist`: you were credited with one. `death`: you were
---destroyed. `pickup`: you took a box. `heard`: another tank, friend or enemy, fired within earshot. `message`: a
---team-mate sent one.
---@class Event
---@field kind "hit"|"bounce"|"struck"|"kill"|"assist"|"death"|"pickup"|"heard"|"message" What happened.
---@field tank integer? The attacker, victim, killer or sender.
---@field weapon string? The weapon that hit, bounced or was heard. Nothing for a ram or a barrel.
---@field damage number? The life and armour that a hit took.
---@field side Side? The side that was hit.
---@field bounced boolean? True if the shot that you struck with glanced off.
---@field x number? Where the shot you heard was fired, or where the one that hit you came from, east.
---@field z number? The same, south.
---@field bonus string? The kind of box you took.
---@field topic string? A message's topic.
---@field data any A message's data.

---A weapon, as the rules define it.
---@class Weapon
---@field name string Its name.
---@field kind "shell"|"bullet"|"rocket"|"mine" How its shots behave.
---@field damage number What a direct hit takes, at its best distance and before the side is counted.
---@field splash number The radius of its blast; 0 for none.
---@field speed number How fast its shots fly.
---@field range number How far they fly.
---@field best_from number The least distance at which it does its whole damage.
---@field best_to number The greatest.
---@field weakest number The share of its damage that is left at the muzzle, and at twice `best_to`.
---@field spread number How far a shot may stray from a tank at rest, in degrees.
---@field sway number How much further it may stray at top speed.
---@field braced number The share of damage that it adds from a tank that is standing still.
---@field glance number A shot that meets a hull at a shallower angle than this bounces.
---@field reload number Time between shots.
---@field max_ammo integer The most rounds a tank can carry.

---The ground at a point.
---@class Ground
---@field height number Its height.
---@field slope number Its slope, from 0 (level) to 90.
---@field surface string Such as `"grass"` or `"mud"`.
---@field grip number How well tracks hold it; 1 is ordinary.
---@field speed number How fast tanks cross it; 1 is ordinary.
---@field open boolean True if your tank has room to drive there.

---The map. It is centred on 0, 0.
---@class Map
---@field name string Its name.
---@field width number Its size from west to east.
---@field depth number Its size from north to south.

---How a match ended for your tank, or for its team.
---@class Ending
---@field place integer From 1. Equal scores share one.
---@field won boolean True if it alone came first. In a mission, the verdict says who won.
---@field lost boolean True if another came before it.

---What a script can ask of the game, even while it loads. `trace` and all after it are for libraries of brains.
---@class Host
---@field options table<string, any> The `options` that the match file gives this script.
---@field store table Yours to fill, with up to 20,000 plain keys and values. A series that learns keeps it.
bjs = {}

---Has `task` called once when the match ends, even if the tank is destroyed then. A later call replaces it.
---@param task fun(tank: Tank, ending: Ending)
function bjs.on_end(task) end

---How much of this think's budget is left, in steps, and how much there was.
---@return integer left
---@return integer whole
function bjs.budget() end

---Records on the inspector's timeline that a node switched from one child to another.
---@param owner {name: string} The machine, plan or tree that switched.
---@param from {name: string}? What ran before.
---@param to {name: string}? What runs now.
---@param reason string Why.
function bjs.trace(owner, from, to, reason) end

---Shows the sign of a node that is running, for a moment. A later call replaces it, and `show_sign` outranks it.
---@param text string
function bjs.sign(text) end

---Logs a warning. A repeated one is shown once, with a count.
---@param text string
function bjs.warn(text) end

---The file and line of a caller, as `"file.lua:12"`. Levels count as they do for `error`.
---@param level integer
---@return string
function bjs.where(level) end

---The file and line of the innermost call that is not in the game's `lib/` or `skills/`, or `"?"`.
---@return string
function bjs.author() end

---Has `task` called once, if this think ends without an error. A later call replaces it.
---@param task fun()
---@return boolean thinking False while the script is loading, when it does nothing.
function bjs.after_think(task) end
