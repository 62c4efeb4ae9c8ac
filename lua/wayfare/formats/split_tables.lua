-- A function of LuaJIT holds at most 65,536 constants. This rewrites Lua text, line for line, so
-- that each large table is made in parts, each by a function of its own.
local lexer = require("wayfare.lexer")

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
  at = lexer.skip_blanks(text, at + 1, true)
  local has_key = text:find("^%[[^[=]", at) or text:find("^[%a_][%w_]*%s*=[^=]", at)
  open.members = open.members + 1
  open.listed = open.listed + ((has_key or text:find("^}", at)) and 0 or 1)
end

---@param text string
---@return string
return function(text)
  local pieces, stack, from = {}, {}, 1
  local function replace(at, new)
    pieces[#pieces + 1], from = text:sub(from, at - 1), at + 1
    pieces[#pieces + 1] = new
  end
  local at = text:find(lexer.PUNCTUATION)
  while at do
    local character, after, open =
      text:sub(at, at), lexer.skip_token(text, at, true), stack[#stack] or {}
    if after == at + 1 and lexer.DEPTHS[character] == 1 then
      stack[#stack + 1] =
        { members = 0, listed = 0, parts = 0, piece = character == "{" and #pieces + 2 }
      if character == "{" then
        replace(at, character)
        count_member(text, at, stack[#stack])
      end
    elseif lexer.DEPTHS[character] == -1 and stack[1] then
      stack[#stack] = nil
      if open.parts > 0 then
        pieces[open.piece], open.members = JOIN, open.parts
        replace(at, ("}, %d end })"):format(open.listed))
      end
      local outer = stack[#stack] or { members = 0 }
      outer.members = outer.members + open.members
    elseif open.piece and (character == "," or character == ";") then
      if open.members > MOST_MEMBERS then
        replace(at, ("}, %d end, function() return {"):format(open.listed))
        open.members, open.listed, open.parts = 0, 0, open.parts + 1
      end
      count_member(text, at, open)
    end
    at = text:find(lexer.PUNCTUATION, after)
  end
  return table.concat(pieces) .. text:sub(from)
end
