-- write_seeds.lua TARGET FOLDER: writes a target's seeds and dictionary for libFuzzer.
local target, folder = require("spec.fuzz.targets." .. arg[1]), arg[2]

local function write(name, text)
  local file = assert(io.open(folder .. "/" .. name, "wb"))
  assert(file:write(text))
  assert(file:close())
end

local function escape(character)
  return ("\\x%02X"):format(character:byte())
end

for i, seed in ipairs(target.seeds) do
  write("corpus/seed-" .. i, seed)
end
local lines = {}
for i, word in ipairs(target.words) do
  lines[i] = '"' .. word:gsub("%W", escape) .. '"\n'
end
write("words", table.concat(lines))
