-- Two ways to split a big machine into small ones: run them side by side, or run one of several.
-- The members are usually machines, but any node will do.

local declare = require("lib.declare")
local node = require("lib.node")
local wording = require("lib.wording")

---Runs all its members on every think, in order. It never ends: a member that does starts again.
---@class ParallelMachines: Node
---@field children Node[]
local Parallel = node.class()

---@param tank Tank
---@return Status
function Parallel:tick(tank)
  for _, member in ipairs(self.children) do
    member:tick(tank)
  end
  return self:report("running")
end

---Stops the members in reverse, so that the first one in is the last one out.
---@param tank Tank
function Parallel:stop(tank)
  if self.active then
    self.active = false
    for i = #self.children, 1, -1 do
      self.children[i]:stop(tank)
    end
  end
end

---@type fun(name: string): fun(members: Act[]): ParallelMachines
local parallel = node.declarer("parallel", function(subject, body)
  local self = node.new(Parallel, subject)
  self.children = node.list_from(subject, declare.body(subject, body, {}))
  return self
end)

---Names the member to run, or nothing to keep the one that runs. It may add a value for the trace.
---@alias Chooser fun(tank: Tank): string?, (number|string)?

---@class AlternativesBody
---@field choose Chooser Asked on every think. Until it names a member, the first one runs.
---@field [integer] Node The members.

---Runs one of its members, and passes that one's result up.
---@class Alternatives: Node
---@field children Node[]
---@field choose Chooser
---@field members table<string, Node>
---@field member_name FieldType
---@field current Node?
local Alternatives = node.class()

Alternatives.switch = node.switch

---@param tank Tank
---@return Status
function Alternatives:tick(tank)
  local name, value = self.choose(tank)
  if name then
    declare.value(self, "the result of choose", name, self.member_name)
    if self.members[name] ~= self.current then
      self:switch(tank, self.members[name], wording.with_value("chose " .. wording.quote(name), value))
    end
  elseif not self.current then
    self:switch(tank, self.children[1], "listed first")
  end
  return self:report(self.current:tick(tank))
end

---@param tank Tank
function Alternatives:stop(tank)
  self.active = false
  if self.current then
    self:switch(tank, nil, "stopped")
  end
end

---@type fun(name: string): fun(body: AlternativesBody): Alternatives
local alternatives = node.declarer("alternatives", function(subject, body)
  local self = node.new(Alternatives, subject)
  self.children = node.list_from(subject, declare.body(subject, body, { choose = declare.FUNCTION }))
  declare.value(subject, "choose", body.choose, declare.FUNCTION)
  local members, names = declare.unique(self.children)
  self.choose, self.members, self.member_name = body.choose, members, declare.one_of(names)
  return self
end)

return { parallel = parallel, alternatives = alternatives }
