-- A referee made of stages. Each stage has goals, and the next begins when they are all done.
--
--   return mission "First steps" {
--     stage "drive" { say = "Drive to the ring.", goal.reach "Reach the gate" { at = { 0, 20 } } },
--     stage "fight" { bring_in = "Sentry", goal.destroy "Destroy the sentry" { who = "Sentry" } },
--     goal.protect "Keep the truck whole" { who = "Truck" },
--     medal.within(60),
--     passed = "The road is open.",
--   }
--
-- All that changes is kept in `battle.memory`, so a mission goes on where it was when its file is saved.

local declare = require("lib.declare")
local exports = require("lib.exports")

local mission = {}

---@class Stage: Subject
---@field goals Goal[]
---@field say string?
---@field speaker string?
---@field bring_in string|string[]|nil
---@field start fun(battle: Battle)?
---@field update fun(battle: Battle, seconds: number)?

---@class Mission: Subject
---@field stages Stage[]
---@field goals Goal[] Those that run through every stage.
---@field medals Medal[]
---@field passed string?
---@field update fun(battle: Battle)?

local NAMES = declare.field_type("a name in quotes, or a list of them", function(value)
  return type(value) == "string" or type(value) == "table"
end)

local STAGE_FIELDS = {
  say = declare.NAME,
  speaker = declare.NAME,
  bring_in = NAMES,
  start = declare.FUNCTION,
  update = declare.FUNCTION,
}

local MISSION_FIELDS = { passed = declare.NAME, update = declare.FUNCTION }

---The part of a memory that is kept under a key.
---@param memory table
---@param key string
---@return table
local function part(memory, key)
  memory[key] = memory[key] or {}
  return memory[key]
end

---Checks some goals. A goal that is done stays done.
---@param battle Battle
---@param goals Goal[]
---@param memory table
---@return Goal? open The first that is still to do.
local function judge(battle, goals, memory)
  local first_open
  for _, goal in ipairs(goals) do
    local state = part(memory, "goal " .. goal.name)
    state.began = state.began or battle.time
    if state.standing ~= "done" then
      local time
      state.standing, state.detail, time = goal.check(battle, state)
      if state.standing == "failed" then
        battle:fail(state.detail or goal.name, time)
      end
    end
    if state.standing ~= "done" and not goal.lasting then
      first_open = first_open or goal
    end
  end
  return first_open
end

---Lists some goals on the screen, as they were last judged.
---@param battle Battle
---@param goals Goal[]
---@param memory table
local function list(battle, goals, memory)
  for _, goal in ipairs(goals) do
    local state = part(memory, "goal " .. goal.name)
    battle:goal(goal.name, state.standing, state.standing == "open" and state.detail or nil)
  end
end

---@param battle Battle
---@param stage Stage
local function begin(battle, stage)
  local entering = stage.bring_in or {}
  if type(entering) == "string" then
    entering = { entering }
  end
  for _, who in ipairs(entering) do
    battle:bring_in(who)
  end
  if stage.say then
    battle:say(stage.say, stage.speaker)
  end
  if stage.start then
    stage.start(battle)
  end
end

---@param battle Battle
---@param stage Stage
---@return Goal? open
local function run_stage(battle, stage)
  local memory = part(battle.memory, "stage " .. stage.name)
  if not memory.began then
    memory.began = battle.time
    begin(battle, stage)
  end
  if stage.update then
    stage.update(battle, battle.time - memory.began)
  end
  return judge(battle, stage.goals, memory)
end

---@param battle Battle
---@return boolean
local function all_players_are_out(battle)
  for _, player in ipairs(battle:tanks("players")) do
    if not player.out then
      return false
    end
  end
  return true
end

---@param declared Mission
---@param battle Battle
local function referee(declared, battle)
  local memory = battle.memory
  memory.stage = math.min(memory.stage or 1, #declared.stages)
  if declared.update then
    declared.update(battle)
  end
  for _, medal in ipairs(declared.medals) do
    battle:medal(medal.name, medal.holds(battle, part(memory, "medal " .. medal.name)))
  end

  local open_throughout = judge(battle, declared.goals, memory)
  local open = run_stage(battle, declared.stages[memory.stage])
  while not open and memory.stage < #declared.stages do
    memory.stage = memory.stage + 1
    open = run_stage(battle, declared.stages[memory.stage])
  end
  local stage = declared.stages[memory.stage]
  list(battle, stage.goals, part(memory, "stage " .. stage.name))
  list(battle, declared.goals, memory)

  open = open or open_throughout
  if not open then
    battle:pass(declared.passed or "Every goal is done.")
  elseif all_players_are_out(battle) then
    battle:fail("Your tank was destroyed.")
  elseif battle.time_left == 0 then
    battle:fail("Time ran out, with this still to do: " .. open.name .. ".")
  end
end

---One step of a mission: `stage "name" { say = ..., bring_in = ..., start = ..., update = ..., goals... }`.
---@param name string
---@return fun(body: table): Stage
function mission.stage(name)
  return declare.unfinished({ kind = "stage", name = name, where = bjs.where(2) }, function(subject, body)
    local goals = declare.body(subject, body, STAGE_FIELDS)
    for _, goal in ipairs(goals) do
      if not declare.is(goal, "goal") then
        declare.fail(subject, "it holds goals, but got " .. declare.describe(goal))
      end
    end
    declare.unique(goals)
    local stage = { kind = subject.kind, name = subject.name, where = subject.where, goals = goals }
    for field in pairs(STAGE_FIELDS) do
      stage[field] = body[field]
    end
    return stage
  end)
end

---A referee: `mission "name" { stages..., goals..., medals..., passed = ..., update = ... }`.
---@param name string
---@return fun(body: table): fun(battle: Battle)
function mission.mission(name)
  return declare.unfinished({ kind = "mission", name = name, where = bjs.where(2) }, function(subject, body)
    local by_kind = { stage = {}, goal = {}, medal = {} }
    for _, item in ipairs(declare.body(subject, body, MISSION_FIELDS)) do
      local alike = by_kind[type(item) == "table" and item.kind]
      if not alike then
        declare.fail(subject, "it holds stages, goals and medals, but got " .. declare.describe(item))
      end
      table.insert(alike, item)
    end
    if #by_kind.stage + #by_kind.goal == 0 then
      declare.fail(subject, "it needs a stage or a goal")
    end
    for _, alike in pairs(by_kind) do
      declare.unique(alike)
    end
    local only_stage = { kind = "stage", name = name, where = subject.where, goals = {} }
    ---@type Mission
    local declared = {
      kind = subject.kind,
      name = subject.name,
      where = subject.where,
      stages = #by_kind.stage > 0 and by_kind.stage or { only_stage },
      goals = by_kind.goal,
      medals = by_kind.medal,
      passed = body.passed,
      update = body.update,
    }
    return function(battle)
      referee(declared, battle)
    end
  end)
end

return exports.watch("missions.mission", mission)
