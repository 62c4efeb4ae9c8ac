-- Follows the brackets of JSON or Lua text without reading its values: to bound the depth before a
-- parser recurses, and to find the line that a message should name.
local outline = {}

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
    local found = text:find(depth == 0 and "[][{}()\"'%-,;]" or "[][{}()\"'%-]", at)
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
function outline.too_deep(text, most, is_lua)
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

---The position of the value at the end of a path of keys, or of the last one that can be found.
---@param text string
---@param path (string|integer)[]
---@param is_lua boolean
---@return integer
function outline.find(text, path, is_lua)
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

return outline
