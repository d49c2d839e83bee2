//! Scripts that are built to be slow: a name, what is made ready while loading, and what each think does without end.

const LONG_STRINGS: &str = "local a, b = ('x'):rep(1e6) .. 'a', ('x'):rep(1e6) .. 'b'";
const LIST: &str = "local t = table.create(2e5, 1)";
const EMPTIED: &str = "local t = {} for i = 1, 6e4 do t[-i] = 1 end for i = 1, 6e4 do t[-i] = nil end";
const SCATTERED: &str = "local t, k = {}, 1 for i = 1, 1e5 do t[i + 0.5] = i end";
const OBJECTS: &str = "local t = {} for i = 1, 5e4 do t[i] = { i } end local k = 1";
const FULL: &str = "local t = { {}, {}, {} } for j = 1, 3 do for i = 1, 16384 do t[j][i + 0.5] = 1 end end";
const FULLER: &str = "local t = { {}, {}, {} } for j = 1, 3 do for i = 1, 32768 do t[j][-i] = 1 end end";
const CHAIN: &str = "local t = { x = 1 } for _ = 1, 90 do t = setmetatable({}, { __index = t }) end";
const DEEP: &str = "local function f(n) if n == 0 then error('x') end local _, e = pcall(f, n - 1) error(e, 0) end";

pub const PLAIN: (&str, &str, &str) = ("plain arithmetic", "", "x = x + 1");

/// `MANY(...)` stands for what is between its brackets, a thousand times over.
pub const SLOW: [(&str, &str, &str); 65] = [
    ("a long loop body", "", "MANY(x = x * 0.5 + 1 )"),
    ("divisions", "", "MANY(x = x / 1.1 % 7.3 + 1 )"),
    ("powers", "local y = 0.3", "MANY(x = (x + 1.5) ^ y )"),
    ("sines of large angles", "", "MANY(x = math.sin(x + 1e300) )"),
    ("logarithms", "", "MANY(x = math.log(x + 2) )"),
    ("remainders", "", "MANY(x = math.fmod(1e300, x + 3) )"),
    ("calls", "local function f(a) return a end", "x = f(x)"),
    ("calls of built-in functions", "local l = { math.abs }", "x = l[1](x)"),
    ("metamethods", "local t = setmetatable({}, { __index = function() return 1 end })", "MANY(x = t.y )"),
    ("a chain of classes", CHAIN, "MANY(x = t.x )"),
    ("globals", "g = 0", "MANY(g = g + 1 )"),
    ("undefined globals", "", "MANY(x = jit )"),
    ("writing to the tank", "", "MANY(tank.speed = 1 )"),
    ("comparing long strings", LONG_STRINGS, "x = a < b"),
    ("joining long strings", LONG_STRINGS, "x = a .. b"),
    ("cutting long strings", LONG_STRINGS, "x = a:sub(2)"),
    ("capitals", "local a = ('x'):rep(1e5)", "x = a:upper()"),
    ("finding plain text", LONG_STRINGS, "x = a:find('xy', 1, true)"),
    ("a pattern that backtracks", "local a = ('a'):rep(300)", "x = a:find('a*a*a*a*a*a*b')"),
    ("a long character class", "local a, p = ('a'):rep(1e4), '[' .. ('%d'):rep(1e4) .. 'a]*b'", "x = a:find(p)"),
    ("balanced brackets", "local a = ('('):rep(1e5)", "x = a:find('%b()')"),
    ("replacing", "local a = ('a'):rep(1e4)", "x = a:gsub('a', '%0')"),
    ("splitting", "local a, b = ('x'):rep(1e5), ('x'):rep(5e4) .. 'y'", "x = a:split(b)"),
    ("numbers in long strings", "local a = ('1'):rep(1e4)", "x = a + 1"),
    ("numbers in strings", "local a = '1.2345678901234567e-300'", "MANY(x = a + 1 )"),
    ("numbers to strings", "local y = 0.1", "MANY(x = tostring(y) )"),
    ("formatting", "", "x = ('%99.99f'):format(1e308)"),
    ("formatting small numbers", "", "x = ('%g %d'):format(1e-300, 7)"),
    ("quoting", "local a = ('\\0'):rep(1e4)", "x = ('%q'):format(a)"),
    ("counting characters", LONG_STRINGS, "x = utf8.len(a, 1, 1e5)"),
    ("bytes", LONG_STRINGS, "x = a:byte(1, 7000)"),
    ("unpacking", LIST, "x = select('#', unpack(t, 1, 7000))"),
    (
        "passing many values",
        "local function f(...) return ... end local t = table.create(5000, 1)",
        "f(f(f(unpack(t))))",
    ),
    ("inserting at the front", LIST, "table.insert(t, 1, 1) table.remove(t, 1)"),
    ("searching a list", LIST, "x = table.find(t, 2)"),
    ("sorting", "local t = table.create(1e4, 1)", "table.sort(t)"),
    ("sorting by a function", "local t = table.create(1e4, 1)", "table.sort(t, function(a, b) return a < b end)"),
    ("joining numbers", "local t = table.create(1e4, 0.1)", "x = table.concat(t)"),
    ("joining nothing", "local t = table.create(1e5, '')", "x = table.concat(t)"),
    ("clearing", EMPTIED, "table.clear(t)"),
    ("walking an emptied table", EMPTIED, "for _ in pairs(t) do end"),
    ("asking for its first key", EMPTIED, "x = next(t)"),
    ("missing the cache", SCATTERED, "MANY(k = (k * 7919 + 1) % 1e5 x = t[k + 0.5] )"),
    ("missing it among objects", OBJECTS, "MANY(k = (k * 7919 + x) % 49999 + 1 x = t[k][1] )"),
    ("rehashing", "local t = {} for i = 1, 4095 do t[-i] = 1 end", "x = x + 1 t[x + 0.5] = 1 t[x + 0.5] = nil"),
    ("growing a table", FULL, "x = x + 1 if x == 1 then t[tank.time * 10 // 1 % 3 + 1][0.25] = 1 end"),
    ("growing a larger one", FULLER, "x = x + 1 if x == 1 then t[tank.time * 10 // 1 % 3 + 1][0.25] = 1 end"),
    ("making tables", "", "x = {}"),
    ("making closures", "", "x = function() return x end"),
    ("making coroutines", "", "x = coroutine.create(print)"),
    ("switching coroutines", "local f = coroutine.wrap(function() while true do coroutine.yield() end end)", "f()"),
    ("catching errors", "", "pcall(error)"),
    ("catching deep errors", DEEP, "pcall(f, 90)"),
    ("catching the game's errors", "", "pcall(tank.drive, tank)"),
    ("giving orders", "", "tank:drive(1, 0)"),
    ("destinations", "", "x = x + 1 tank:go_to(x % 140 - 70, x % 97 - 48)"),
    ("enemies", "local t = {}", "tank:enemies(t)"),
    ("boxes", "", "tank:bonuses() tank:nearest_bonus('life')"),
    ("shots", "", "tank:shots()"),
    ("weapons in capitals", "", "tank:select_weapon('MINE')"),
    ("modules", "", "require('lib.wording')"),
    ("callers", "", "bjs.where(1) bjs.author()"),
    ("rays", "", "x = x + 1 tank:line_of_sight(-x % 140, -x % 97, 140 - x % 280, 100 - x % 200)"),
    ("the ground", "", "x = x + 1 tank:ground(x % 140, x % 97)"),
    ("path costs", "", "tank:avoid_sight(0, 0, 200) tank:path_cost(-tank.x, -tank.z)"),
];

pub fn script((_, ready, deed): (&str, &str, &str)) -> String {
    let deed = deed
        .strip_prefix("MANY(")
        .and_then(|deed| deed.strip_suffix(')'))
        .map_or(deed.to_owned(), |once| once.repeat(1000));
    format!("{ready}\nreturn function(tank) local x = 0 while true do {deed} end end")
}
