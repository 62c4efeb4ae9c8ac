-- Follows the brackets of JSON or Lua text without reading its values: to bound the depth before a
-- parser recurses, to find the line that a message should name, and to split what is too large.
local brackets = {}

local MARKS = "[][{}()\"'%-,;]"
local DEPTHS = { ["{"] = 1, ["["] = 1, ["("] = 1, ["}"] = -1, ["]"] = -1, [")"] = -1 }

---The position after the string, comment or single character at `at`.
---@param text string
---@param at integer
---@param is_lua boolean
---@return integer
local function skip_token(text, at, is_lua)
  local quote = text:match("^[\"']", at)
  if quote then
    local stop = text:find(quote, at + 1, true)
    while stop do
      local escapes = 0
      while text:byte(stop - escapes - 1) == 92 do
        escapes = escapes + 1
      end
      if escapes % 2 == 0 then
        break
      end
      stop = text:find(quote, stop + 1, true)
    end
    return (stop or #text) + 1
  elseif is_lua then
    local level = text:match("^%-%-%[(=*)%[", at) or text:match("^%[(=*)%[", at)
    local closer = level and "]" .. level .. "]" or text:match("^%-%-", at) and "\n"
    if closer then
      return (select(2, text:find(closer, at, true)) or #text) + 1
    end
  end
  return at + 1
end

---Walks from `at` to a comma or closing bracket that is not nested, or to a bracket that is nested
---deeper than `most`.
---@param text string
---@param at integer
---@param is_lua boolean
---@param most number
---@return integer? position nil at the end of the text
---@return boolean? too_deep
local function skip_value(text, at, is_lua, most)
  local depth = 0
  while true do
    local found = text:find(depth == 0 and MARKS or "[][{}()\"'%-]", at)
    if not found then
      return nil
    end
    local mark = text:sub(found, found)
    at = skip_token(text, found, is_lua)
    depth = depth + (at == found + 1 and DEPTHS[mark] or 0)
    if depth < 0 or depth > most or mark == "," or mark == ";" then
      return found, depth > most
    end
  end
end

---Where the outermost table opens.
---@param text string
---@param is_lua boolean
---@return integer
local function find_root(text, is_lua)
  if not is_lua then
    return text:find("[[{]") or 1
  end
  return text:match("^return%s*(){") or text:match("\nreturn%s*(){") or text:find("{") or 1
end

---The position of the first bracket that is nested deeper than `most`, if any.
---@param text string
---@param most integer
---@param is_lua boolean
---@return integer?
function brackets.too_deep(text, most, is_lua)
  local position, too_deep = skip_value(text, find_root(text, is_lua), is_lua, most)
  return too_deep and position or nil
end

---@param text string
---@param at integer
---@param is_lua boolean
---@return integer
local function skip_blanks(text, at, is_lua)
  at = text:match("^%s*()", at)
  while is_lua and text:find("^%-%-", at) do
    at = text:match("^%s*()", skip_token(text, at, true))
  end
  return at
end

local KEYS = {
  '^"([^"]*)"%s*:%s*()',
  "^([%a_][%w_]*)%s*=%s*()",
  "^%[%s*[\"']([^\"']*)[\"']%s*%]%s*=%s*()",
}

---Where the value under a key or at a place starts, in the table that opens at `at`.
---@param text string
---@param at integer?
---@param wanted string|integer
---@param is_lua boolean
---@return integer?
local function find_member(text, at, wanted, is_lua)
  local count = 0
  while at and text:find("^[{[,;]", at) do
    at = skip_blanks(text, at + 1, is_lua)
    local key, value
    for _, pattern in ipairs(KEYS) do
      if not key then
        key, value = text:match(pattern, at)
      end
    end
    count = count + (key and 0 or 1)
    if (key or count) == wanted then
      return value or at
    end
    at = skip_value(text, at, is_lua, math.huge)
  end
  return nil
end

-- A member of a table makes at most two constants, and a part ends once it has passed this many.
local MOST_MEMBERS = 10000

-- Joins functions that each give a table, and how many of its members have no key.
local JOIN = "((function(parts) local all, n = {}, 0 for p = 1, #parts do "
  .. "local part, count = parts[p]() for key, value in next, part do "
  .. "local listed = type(key) == 'number' and key >= 1 and key <= count and key % 1 == 0 "
  .. "all[listed and n + key or key] = value end n = n + count end return all end)"
  .. "{ function() return {"

---Counts the member of a table that starts after `at`, if there is one.
---@param text string
---@param at integer
---@param open { members: integer, listed: integer }
local function count_member(text, at, open)
  at = skip_blanks(text, at + 1, true)
  local has_key = text:find("^%[[^[=]", at) or text:find("^[%a_][%w_]*%s*=[^=]", at)
  open.members = open.members + 1
  open.listed = open.listed + ((has_key or text:find("^}", at)) and 0 or 1)
end

---A function of LuaJIT holds at most 65,536 constants. This rewrites Lua text, line for line, so
---that each large table is made in parts, each by a function of its own.
---@param text string
---@return string
function brackets.split_tables(text)
  local pieces, stack, from = {}, {}, 1
  local function replace(at, new)
    pieces[#pieces + 1], from = text:sub(from, at - 1), at + 1
    pieces[#pieces + 1] = new
  end
  local at = text:find(MARKS)
  while at do
    local mark, after, open = text:sub(at, at), skip_token(text, at, true), stack[#stack] or {}
    if after == at + 1 and DEPTHS[mark] == 1 then
      stack[#stack + 1] =
        { members = 0, listed = 0, parts = 0, piece = mark == "{" and #pieces + 2 }
      if mark == "{" then
        replace(at, mark)
        count_member(text, at, stack[#stack])
      end
    elseif DEPTHS[mark] == -1 and stack[1] then
      stack[#stack] = nil
      if open.parts > 0 then
        pieces[open.piece], open.members = JOIN, open.parts
        replace(at, ("}, %d end })"):format(open.listed))
      end
      local outer = stack[#stack] or { members = 0 }
      outer.members = outer.members + open.members
    elseif open.piece and (mark == "," or mark == ";") then
      if open.members > MOST_MEMBERS then
        replace(at, ("}, %d end, function() return {"):format(open.listed))
        open.members, open.listed, open.parts = 0, 0, open.parts + 1
      end
      count_member(text, at, open)
    end
    at = text:find(MARKS, after)
  end
  return table.concat(pieces) .. text:sub(from)
end

---The position of the value at the end of a path of keys, or of the last one that can be found.
---@param text string
---@param path (string|integer)[]
---@param is_lua boolean
---@return integer
function brackets.find(text, path, is_lua)
  local at = find_root(text, is_lua)
  for _, key in ipairs(path) do
    local inner = find_member(text, at, key, is_lua)
    if not inner then
      break
    end
    at = inner
  end
  return at
end

return brackets
