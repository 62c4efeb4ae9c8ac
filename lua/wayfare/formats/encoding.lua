-- Turns a file's bytes into text, as the byte order mark says. Without one they are UTF-8.
local encoding = {}

local char, floor = string.char, math.floor

---@param code integer
---@return string
local function to_utf8(code)
  if code < 0x80 then
    return char(code)
  end
  local tail, room = "", 0x40
  while code >= room do
    tail, code, room = char(0x80 + code % 0x40) .. tail, floor(code / 0x40), floor(room / 2)
  end
  return char(0x100 - 2 * room + code) .. tail
end

---@param bytes string
---@param high 1|2 which byte of a pair is the high one
---@return string
local function from_utf16(bytes, high)
  local lead = 0
  return (
    bytes:gsub("..", function(pair)
      local unit = pair:byte(high) * 0x100 + pair:byte(3 - high)
      if unit >= 0xD800 and unit < 0xDC00 then
        lead = unit - 0xD800
        return ""
      end
      local trails = unit >= 0xDC00 and unit < 0xE000
      return to_utf8(trails and 0x10000 + lead * 0x400 + unit - 0xDC00 or unit)
    end)
  )
end

local HIGH_BYTE = { ["\254\255"] = 1, ["\255\254"] = 2 }

---@param bytes string
---@return string text in which every line ends with "\n"
---@return boolean was_utf16
function encoding.decode(bytes)
  local high = HIGH_BYTE[bytes:sub(1, 2)]
  local text = high and from_utf16(bytes, high) or bytes
  if text:sub(1, 3) == "\239\187\191" then
    text = text:sub(4)
  end
  if text:byte(-1) == 26 then -- the end-of-file mark of DOS
    text = text:sub(1, -2)
  end
  if text:find("\r", 1, true) then
    text = text:gsub("\r\r?\n", "\n"):gsub("\r", "\n")
  end
  return text, high ~= nil
end

return encoding
