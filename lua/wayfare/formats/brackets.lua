-- Follows the brackets of JSON or Lua text without reading its values: to bound the depth before a
-- parser recurses, and to find the line that a message should name.
local lexer = require("wayfare.lexer")
local brackets = {}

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
    local found = text:find(depth == 0 and lexer.PUNCTUATION or "[][{}()\"'%-]", at)
    if not found then
      return nil
    end
    local mark = text:sub(found, found)
    at = lexer.skip_token(text, found, is_lua)
    depth = depth + (at == found + 1 and lexer.DEPTHS[mark] or 0)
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
    at = lexer.skip_blanks(text, at + 1, is_lua)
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
