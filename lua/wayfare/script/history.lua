-- Remembers which script set each value, by comparing the rules before and after each script.
local keys = require("wayfare.script.keys")
local strings = require("wayfare.strings")
local tables = require("wayfare.tables")

---Which script set a value: its number if it set the whole value, or else the authors of the keys.
---@alias wayfare.script.Author integer|wayfare.script.TableAuthors

---@class wayfare.script.TableAuthors
---@field last integer The last script that set anything in the table.
---@field rest? integer The script that set the keys that are not in `keys`.
---@field keys table<any, wayfare.script.Author>

---@class wayfare.script.History
---@field scripts string[]
---@field conflicts wayfare.RuleConflict[]
---@field private rules table
---@field private author wayfare.script.Author?
local History = {}
History.__index = History

---@return wayfare.script.History
function History.new()
  return setmetatable({ scripts = {}, conflicts = {}, rules = {} }, History)
end

---What to compare in place of an object, since each copy of the rules has its own.
---@param object any
---@return any
local function content(object)
  if getmetatable(object) == "wayfare.Region" then
    return object
  end
  return object.dump and object:dump() or tostring(object)
end

---@param a any
---@param b any
---@return boolean
local function same(a, b)
  if type(a) == "userdata" and type(b) == "userdata" and a ~= b then
    a, b = content(a), content(b)
  end
  if type(a) ~= "table" or type(b) ~= "table" then
    return a == b or (a ~= a and b ~= b)
  end
  for key, value in pairs(a) do
    if not same(value, b[key]) then
      return false
    end
  end
  for key in pairs(b) do
    if a[key] == nil then
      return false
    end
  end
  return true
end

---@param author wayfare.script.Author?
---@return integer?
local function last_of(author)
  if type(author) == "table" then
    return author.last
  end
  return author --[[@as integer?]]
end

---@param author wayfare.script.Author? of a table
---@param key any
---@param value any what the table holds there
---@return wayfare.script.Author?
local function author_within(author, key, value)
  if type(author) == "table" then
    return author.keys[key] or (value ~= nil and author.rest or nil)
  end
  return value ~= nil and author or nil
end

---Updates a table's author, if the latest script is the author of one of its keys.
---@private
---@param author wayfare.script.Author?
---@param key any
---@param within wayfare.script.Author?
---@return wayfare.script.Author?
function History:add_key(author, key, within)
  if last_of(within) == #self.scripts then
    if type(author) ~= "table" then
      author = { last = #self.scripts, rest = last_of(author), keys = {} }
    end
    author.last, author.keys[key] = #self.scripts, within
  end
  return author
end

---Makes the latest script the author of what it changed in a table that was there before.
---@private
---@param author wayfare.script.Author?
---@param place string
---@param old table
---@param new table
---@param stated table
---@return wayfare.script.Author?
function History:compare_tables(author, place, old, new, stated)
  local function compare(key)
    local before = author_within(author, key, old[key])
    local after = self:compare(before, place, key, old[key], new[key], stated[key])
    author = self:add_key(author, key, after)
  end
  for key in pairs(new) do
    compare(key)
  end
  for key in pairs(old) do
    if new[key] == nil then
      compare(key)
    end
  end
  return author
end

local NOTHING_STATED = {}

---@private
---@param author wayfare.script.Author?
---@param place string of the table that holds the value
---@param key any
---@param old any
---@param new any
---@param stated true|"append"|table|nil
---@return wayfare.script.Author?
function History:compare(author, place, key, old, new, stated)
  local inner = stated or NOTHING_STATED
  if type(key) == "table" then
    return author -- each copy of such a key is a different one
  elseif type(inner) == "table" and type(old) == "table" and type(new) == "table" then
    return self:compare_tables(author, keys.join(place, key), old, new, inner)
  elseif same(old, new) then
    return stated and #self.scripts or author
  end
  local earlier = last_of(author)
  if earlier and earlier > 1 and stated ~= "append" then
    self.conflicts[#self.conflicts + 1] = {
      key = keys.join(place, key),
      earlier = self.scripts[earlier],
      later = self.scripts[#self.scripts],
      old = old,
      new = tables.copy(new), -- later mods write into the rules
    }
  end
  return #self.scripts
end

---Writes the stated values into a table of the rules so far, and records their author.
---@private
---@param author wayfare.script.Author?
---@param place string
---@param target table
---@param changes table
---@param stated table
---@return wayfare.script.Author?
function History:patch(author, place, target, changes, stated)
  for key, inner in pairs(stated) do
    local old, new = target[key], changes[key]
    local within = author_within(author, key, old)
    if type(inner) ~= "table" and (old ~= nil or new ~= nil) then
      within = self:compare(within, place, key, old, new, inner)
      target[key] = new
    elseif type(old) == "table" and type(new) == "table" then
      within = self:patch(within, keys.join(place, key), old, new, inner)
    end
    author = self:add_key(author, key, within)
  end
  return author
end

---@param script string
---@param rules table as they are after it
---@param stated? table the keys that it stated, if it returned a table
---@param is_partial? boolean whether `rules` holds only the stated values
function History:add(script, rules, stated, is_partial)
  local earlier = self.conflicts
  self.scripts[#self.scripts + 1], self.conflicts = script, {}
  stated = stated or NOTHING_STATED
  if is_partial then
    self.author = self:patch(self.author, "", self.rules, rules, stated)
  else
    self.author = self:compare_tables(self.author, "", self.rules, rules, stated)
    self.rules = rules
  end
  table.sort(self.conflicts, function(a, b)
    return strings.precedes(a.key, b.key)
  end)
  for _, conflict in ipairs(self.conflicts) do
    earlier[#earlier + 1] = conflict
  end
  self.conflicts = earlier
end

---@param key_path any[] the keys that lead to a value
---@return string? script
function History:source(key_path)
  local author, value = self.author, self.rules --[[@as any]]
  for _, key in ipairs(key_path) do
    if type(value) ~= "table" then
      return nil
    end
    value = value[key]
    author = author_within(author, key, value)
  end
  return self.scripts[last_of(author)]
end

return History
