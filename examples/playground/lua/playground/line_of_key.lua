-- Finds the line on which a script spells a key of the rules, such as `movement.boat.cost`. A
-- script may compute its tables, so this is the line that spells most of the key's parts.
local lexer = require("wayfare.lexer")

---@param text string
---@return string
local function only_line_ends(text)
  return (text:gsub("[^\n]", ""))
end

---Where the value after a key ends: with its line, or with the table that opens on that line.
---@param code string
---@param after integer
---@return integer
local function end_of_value(code, after)
  return code:match("^[^\n{]*%b{}()", after) or code:match("^[^\n]*()", after)
end

---Lists the places of a key between two positions: its words, or the nth table of a list.
---@param code string
---@param key string|number
---@param first integer
---@param last integer
---@return integer[]
local function places_of(code, key, first, last)
  local part, places = code:sub(first, last), {}
  if type(key) == "number" then
    for at in part:gmatch("()%b{}", (part:find("{") or #part) + 1) do
      places[#places + 1] = first + at - 1
    end
    return { places[key] }
  end
  for at, after in part:gmatch("()" .. key:gsub("%p", "%%%0") .. "()") do
    local beside = part:sub(at - 1, at - 1) .. part:sub(after, after)
    places[#places + 1] = not beside:find("[%w_]") and first + at - 1 or nil
  end
  return places
end

---@param code string
---@param key_path (string|number)[]
---@param depth integer of the key to look for
---@param first integer
---@param last integer
---@return integer? position
---@return integer depth of the deepest key that was found
local function find(code, key_path, depth, first, last)
  local key, best, deepest = key_path[depth], nil, depth - 1
  for _, at in ipairs(key and places_of(code, key, first, last) or {}) do
    local after = type(key) == "string" and at + #key or at
    local inner, reached = find(code, key_path, depth + 1, after, end_of_value(code, after) - 1)
    if reached > deepest then
      best, deepest = inner or at, reached
    end
  end
  return best, deepest
end

---@param text string
---@param key_path (string|number)[]
---@return integer?
return function(text, key_path)
  local code = lexer.replace(text:gsub("\r\n?", "\n"), function(token, is_comment)
    return is_comment and only_line_ends(token) or token
  end)
  local position, deepest = find(code, key_path, 1, 1, #code)
  -- The last key may stand apart, in a table that a variable or a function's argument holds.
  local apart = deepest < #key_path and places_of(code, key_path[#key_path], 1, #code) or {}
  position = #apart == 1 and apart[1] or position
  return position and #only_line_ends(code:sub(1, position)) + 1
end
