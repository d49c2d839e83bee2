-- How the toolkit words things for people: numbers, lists of names, and "did you mean".
-- All of it builds strings, so it is called at load, on a switch or on an error, and never on a
-- quiet think.

local wording = {}

---A name in quotes, as traces and errors show it.
---@param name string
---@return string
function wording.quote(name)
  return '"' .. name .. '"'
end

---A value as a person would write it. Numbers get at most two decimals.
---@param value any
---@return string
function wording.value(value)
  if type(value) ~= "number" then
    return tostring(value)
  end
  return (string.format("%.2f", value):gsub("%.?0+$", ""))
end

---A text followed by the value behind it, if there is one: `life is low (0.23)`.
---@param text string
---@param value any
---@return string
function wording.with_value(text, value)
  if value == nil then
    return text
  end
  return text .. " (" .. wording.value(value) .. ")"
end

---Names in a sentence: `"a", "b" or "c"`.
---@param names string[] At least one.
---@param conjunction string
---@return string
function wording.list(names, conjunction)
  local text = wording.quote(names[1])
  for i = 2, #names do
    text = text .. (i < #names and ", " or " " .. conjunction .. " ") .. wording.quote(names[i])
  end
  return text
end

---The names of a table's fields, in alphabetical order.
---@param fields table
---@return string[]
function wording.names(fields)
  local names = {}
  for name in pairs(fields) do
    if type(name) == "string" then
      names[#names + 1] = name
    end
  end
  table.sort(names)
  return names
end

---How many letters must be added, removed or changed to turn one word into another.
---@param from string
---@param to string
---@param limit number It gives up and returns this once it cannot do better, to spare a think's budget.
---@return number
local function edit_distance(from, to, limit)
  if math.abs(#from - #to) >= limit then
    return limit
  end
  local above = {}
  for j = 0, #to do
    above[j] = j
  end
  for i = 1, #from do
    local row, letter, least = { [0] = i }, from:byte(i), i
    for j = 1, #to do
      local change = letter == to:byte(j) and 0 or 1
      row[j] = math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + change)
      least = math.min(least, row[j])
    end
    if least >= limit then
      return limit
    end
    above = row
  end
  return above[#to]
end

---The valid name that a wrong one is most likely a slip for, if any is near.
---@param wrong string
---@param valid string[]
---@return string?
function wording.nearest(wrong, valid)
  -- Two swapped letters count as two edits, so even the shortest name is allowed that many.
  local nearest, to_beat = nil, math.max(2, #wrong / 3) + 0.5
  for _, name in ipairs(valid) do
    local distance = edit_distance(wrong:lower(), name:lower(), to_beat)
    if distance < to_beat then
      nearest, to_beat = name, distance
    end
  end
  return nearest
end

---Advice on a name that is not valid: the nearest one, or all of them when none is near.
---@param wrong string
---@param valid string[] At least one.
---@return string
function wording.suggest(wrong, valid)
  local nearest = wording.nearest(wrong, valid)
  if nearest then
    return "did you mean " .. wording.quote(nearest) .. "?"
  end
  return "expected " .. wording.list(valid, "or")
end

return wording
