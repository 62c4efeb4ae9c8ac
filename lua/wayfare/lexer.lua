-- Finds where the strings and comments of Lua or JSON text end. It reads no values.
local lexer = {}

local BACKSLASH = 92

-- Matches what can open or close a bracket, a string or a comment, or end a member of a table.
lexer.PUNCTUATION = "[][{}()\"'%-,;]"

-- How each bracket changes the depth.
lexer.DEPTHS = { ["{"] = 1, ["["] = 1, ["("] = 1, ["}"] = -1, ["]"] = -1, [")"] = -1 }

---The position after the string, comment or single character at `at`.
---@param text string
---@param at integer
---@param is_lua boolean
---@return integer
function lexer.skip_token(text, at, is_lua)
  local quote = text:match("^[\"']", at)
  if quote then
    local stop = text:find(quote, at + 1, true)
    while stop do
      local escapes = 0
      while text:byte(stop - escapes - 1) == BACKSLASH do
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

---The first position from `at` on that is not in white space or a comment.
---@param text string
---@param at integer
---@param is_lua boolean
---@return integer
function lexer.skip_blanks(text, at, is_lua)
  at = text:match("^%s*()", at)
  while is_lua and text:find("^%-%-", at) do
    at = text:match("^%s*()", lexer.skip_token(text, at, true))
  end
  return at
end

---Lua text with each string and comment replaced by what `replace` gives for it.
---@param text string
---@param replace fun(token: string, is_comment: boolean): string
---@return string
function lexer.replace(text, replace)
  local parts, from = {}, 1
  local at = text:find("[-\"'[]")
  while at do
    local after = lexer.skip_token(text, at, true)
    if after > at + 1 then
      parts[#parts + 1] = text:sub(from, at - 1)
        .. replace(text:sub(at, after - 1), text:sub(at, at) == "-")
      from = after
    end
    at = text:find("[-\"'[]", after)
  end
  return table.concat(parts) .. text:sub(from)
end

return lexer
