-- Chooses one character for each terrain of a map.
local USUAL = {
  plain = ".",
  plains = ".",
  grass = ".",
  ground = ".",
  floor = ".",
  wall = "#",
  water = "~",
  sea = "~",
  forest = "T",
  trees = "T",
  hill = "n",
  hills = "n",
  mountain = "^",
  mountains = "^",
  road = "=",
  swamp = ",",
}
local SPARE = 'abcdefghijklmnopqrstuvwzABCDEFGHIJKLMNOPQRSTUVWYZ%&$:;"+'

---Whether the name is one character that a terminal shows one column wide.
---@param name string
---@return boolean
local function is_symbol(name)
  return (
    name:find("^[!-~]$")
    or name:find("^\194[\161-\191]$")
    or name:find("^[\195-\203\206-\209].$")
    or name:find("^\226[\136\137\148-\150].$")
  ) ~= nil
end

---@param names string[] In order.
---@return table<string, string>
return function(names)
  local symbols, taken = {}, {}
  local function offer(name, symbol)
    if symbol and not symbols[name] and not taken[symbol] then
      symbols[name], taken[symbol] = symbol, true
    end
  end
  for _, name in ipairs(names) do
    offer(name, is_symbol(name) and name)
  end
  for _, name in ipairs(names) do
    offer(name, USUAL[name:lower()])
  end
  for _, name in ipairs(names) do
    for symbol in (name:gsub("[^A-Za-z]", "") .. SPARE):gmatch(".") do
      offer(name, symbol)
    end
    symbols[name] = symbols[name] or "?"
  end
  return symbols
end
