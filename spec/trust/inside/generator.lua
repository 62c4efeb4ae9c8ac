-- Makes arguments from their declared types, and spoils some of them.
local api = require("spec.trust.inside.api")
local wf = require("wayfare")
local bad_values = require("spec.trust.inside.bad_values")

local Generator = {}
Generator.__index = Generator

local FILES = {
  ["a.txt"] = ".#.\n#..\n",
  ["a.csv"] = "plain,wall\nwall,\n",
  ["base.lua"] = [[local wf = require("wayfare")
    return { cost = { plain = 1 }, append = wf.append,
    keep = function(...) wf.state.kept = { ... } end,
    echo = function(...) return ... end,
    method = function(name, object, ...) return object[name](object, ...) end,
    call = function(action, ...) return action(...) end,
    walk = function(map) return map:mover({ default = 1 }):field(map:cell(0, 0)):cells() end }]],
  ["mod.lua"] = "return function(rules) rules.cost.plain = 2 end",
}

function Generator.read(path)
  return FILES[path], "no such file"
end

-- The likely strings for a name. Any other name takes terrains.
local PICTURE = require("wayfare.svg").draw(wf.map({ grid = "hex", rows = { "." } }))
local TERRAINS = { "plain", "forest", "wall", "water", "lava" }
local OVERLAYS = { "height", "river", "stairs" }
local WORDS = { name = OVERLAYS, layer = OVERLAYS, edge = OVERLAYS, links = OVERLAYS }
WORDS.edges, WORDS.rows, WORDS.legend = OVERLAYS, { "..f", "#.f", "f.." }, { ".", "f", "#" }
WORDS.path, WORDS.paths = { "a.txt", "a.csv", "base.lua" }, { "base.lua", "base.lua", "mod.lua" }
WORDS.folders = { "", "mods/a", "mods/b" }
WORDS.pictures = { PICTURE }
WORDS.key, WORDS.color = { "cost", "cost.plain", "cost[1]" }, { "red", "#123456" }

local SETS =
  { "wayfare.Region", "wayfare.Path", "wayfare.Reach", "wayfare.Field", "wayfare.Danger" }
local MOST_KEPT = 6

-- Splits a type at a separator that is outside all brackets.
local function split(text, separator)
  local parts, from = {}, 1
  local function blank(part)
    return ("x"):rep(#part)
  end
  local flat = text:gsub("%b()", blank):gsub("%b<>", blank):gsub("%b{}", blank)
  for at in (flat .. separator):gmatch("()" .. separator) do
    parts[#parts + 1], from = text:sub(from, at - 1):match("^%s*(.-)%??$"), at + 1
  end
  return parts
end

local CHOICES = setmetatable({}, {
  __index = function(known, kind)
    known[kind] = kind:find("^fun%(") and { kind } or split(kind, "|")
    return known[kind]
  end,
})

-- Remembers a result, with the map that it belongs to.
function Generator:keep(kind, value, map)
  local kept = self.kept[kind] or {}
  self.kept[kind] = kept
  kept[#kept < MOST_KEPT and #kept + 1 or self.random:int(2, MOST_KEPT)] = { value, map }
  self.results[self.random:int(1, math.min(#self.results + 1, 40))] = value
end

-- A kept value and its map, which is usually the present one. Nil if there is none.
function Generator:recall(kind)
  local entry
  for _ = 1, self.kept[kind] and 3 or 0 do
    entry = entry and entry[2] == self.map and entry or self.random:pick(self.kept[kind])
  end
  return entry and entry[1], entry and entry[2]
end

function Generator:bad_value(like)
  local random = self.random
  if type(like) == "number" and random:chance(0.8) then
    return random:pick(bad_values.numbers)
  elseif type(like) == "userdata" and random:chance(0.6) then
    local kind = getmetatable(like)
    local is_cell = kind == "wayfare.Square" or kind == "wayfare.Hex"
    return is_cell and random:pick(bad_values.cells) or self.dead[kind]
  end
  local list = random:pick({
    bad_values.numbers,
    bad_values.cells,
    bad_values.others,
    self.results,
    self.dead,
  })
  return list[random:int(0, #list)]
end

function Generator:cell(grid)
  local random, map = self.random, self.map
  if grid and grid ~= map.grid or random:chance(0.1) then
    return wf[grid or map.grid](random:int(-2, 7), random:int(-2, 7))
  end
  local origin = map.origin
  return map:cell(
    origin[1] + random:int(1, map.width) - 1,
    origin[2] + random:int(1, map.height) - 1
  )
end

-- Sometimes hides the table behind a metatable that meddles, and changes its answers.
function Generator:table(made)
  self.tables[#self.tables + 1] = made
  if not self.random:chance(self.spoil) then
    return made
  end
  return setmetatable(self.random:chance(0.5) and {} or made, {
    __index = function(_, key)
      self.meddle()
      return self:spoiled(rawget(made, key))
    end,
    __newindex = self.meddle,
    __len = self.meddle,
  })
end

function Generator:spoiled(value)
  if self.random:chance(self.spoil) then
    return self:bad_value(value)
  end
  return value
end

-- A copy of plain data, such as a dump.
function Generator:copy(value, depth)
  if type(value) ~= "table" or depth > 4 then
    return self.random:chance(0.3) and self:spoiled(value) or value
  end
  local copy = {}
  for key, item in next, value do
    copy[key] = self:copy(item, depth + 1)
  end
  return self:table(copy)
end

function Generator:record(class)
  local made, share = {}, self.random:pick({ 0.15, 0.3, 0.6 })
  for _, field in ipairs(api.fields_of(class)) do
    if not field.optional or field.name == "default" or self.random:chance(share) then
      made[field.name] = self:make(field.type, field.name)
    end
  end
  return self:table(made)
end

function Generator:collection(key_kind, item_kind, name)
  local made = {}
  if item_kind == "wayfare.Cell" and name == "route" then
    made[1] = self:cell()
    for i = 2, self.random:int(1, 6) do
      made[i] = self.random:pick(self.map:neighbors(made[i - 1])) or made[i - 1]
    end
    return self:copy(made, 0)
  elseif item_kind == "number" and name == "list" then
    return self:copy(self.map:layer("height"):values(), 0)
  end
  local is_paired = (name == "xs" or name == "ys") and self.random:chance(0.8)
  for i = 1, is_paired and 2 or self.random:pick({ 0, 1, 2, 2, 2, 3, 5 }) do
    local key = key_kind and self:make(key_kind, name) or i
    made[key == key and key or i] = self:make(item_kind, name)
  end
  return self:table(made)
end

function Generator:callback(kind, name)
  local result = kind:match("^fun%b(): ([^,]*)") or "nil"
  return function(first)
    if self.random:chance(self.spoil) then
      self.meddle()
    end
    if name == "read" then
      return self:spoiled(FILES[first])
    end
    return self:make(result, name)
  end
end

local CONSTANTS = { ["true"] = true, ["false"] = false }
local GRIDS = { ["wayfare.Square"] = "square", ["wayfare.Hex"] = "hex", ["wayfare.Cell"] = false }

function Generator:valid(kind, name)
  local random = self.random
  kind = random:pick(CHOICES[kind])
  if kind == "number" or kind == "integer" then
    return random:int(0, 6) + (kind == "number" and random:pick({ 0, 0, 0.5, 4 }) or 0)
  elseif kind == "string" or kind == "any" then
    return random:pick(WORDS[name] or TERRAINS)
  elseif kind == "boolean" then
    return random:chance(0.5)
  elseif kind:find("^fun") then
    return self:callback(kind, name)
  elseif kind:find("%[%]$") then
    return self:collection(nil, kind:sub(1, -3):gsub("^%((.*)%)$", "%1"), name)
  elseif kind:find("^table<") then
    local parts = split(kind:sub(7, -2), ",")
    return self:collection(parts[1], parts[2], name)
  elseif kind:find("^{") then
    return self:table({ [kind:match("[%w_]+")] = random:pick(OVERLAYS) })
  elseif GRIDS[kind] ~= nil and (name == "facing" or name == "arrive") and random:chance(0.8) then
    return random:pick((self:cell() * 0):neighbors())
  elseif GRIDS[kind] ~= nil then
    local beside = (name == "neighbor" or name == "b") and self.last and random:chance(0.7)
    local fits, neighbors = pcall(self.map.neighbors, self.map, beside and self.last)
    self.last = fits and random:pick(neighbors) or self:cell(GRIDS[kind])
    return self.last
  elseif kind == "table" or kind == "wayfare.CellSet" then
    return self:valid(kind == "table" and "wayfare.MapDump" or random:pick(SETS), name)
  elseif self.kept[kind] then
    local value = self:recall(kind)
    return kind == "wayfare.Rules" and value or self:copy(value, 0)
  elseif api.aliases[kind] then
    return self:valid(api.aliases[kind], kind:find("Color$") and "color" or name)
  elseif api.fields[kind] then
    return self:record(kind)
  end
  return kind:match('^"(.*)"$') or tonumber(kind) or CONSTANTS[kind]
end

function Generator:make(kind, name)
  return self:spoiled(self:valid(kind, name))
end

-- Sets `map`, `meddle` and `dead` (finalized objects, in a list and by type) before it makes any.
-- `spoil` is the share of values to spoil, and `tables` lists the tables made.
function Generator.new(random)
  return setmetatable(
    { random = random, kept = {}, results = {}, tables = {}, spoil = 0 },
    Generator
  )
end

return Generator
