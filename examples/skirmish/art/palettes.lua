-- Colors by name, for each season.
local function parse(colors, fallback)
  for name, code in pairs(colors) do
    local value = tonumber(code, 16)
    colors[name] =
      { bit.rshift(value, 16) / 255, bit.rshift(value, 8) % 256 / 255, value % 256 / 255 }
  end
  return setmetatable(colors, { __index = fallback })
end

local summer = parse {
  night = "141c2e",
  dusk = "2b3d5c",
  fog = "17224d",
  ink = "1d2233",
  paper = "f6efdc",
  muted = "93a3c0",
  gold = "ffd35e",
  reach = "d5f1ff",
  attack = "ff5a4d",
  health = "8fe06a",

  grass = "80b755",
  woods = "65a04d",
  tuft = "639c44",
  flower = "fdf6d8",
  scree = "98a672",
  wheat = "e2c565",
  stalk = "c39f42",
  road = "e3cc96",
  rut = "b9a06a",
  water = "4a9fd0",
  foam = "c4ecf7",
  depths = "2f6fa3",
  soil = "8a6141",
  bedrock = "5b4a48",
  hill = "aacd6a",
  hill_shade = "7ba64c",
  rock = "b1aeb2",
  rock_shade = "777789",
  snow = "ffffff",
  snow_shade = "c9d6ea",
  pine = "3f8a54",
  pine_shade = "286446",
  leaf = "6fb24a",
  leaf_shade = "478a40",
  timber = "7a5234",
  plank = "c79a5e",
  wall = "f4e8cf",
  wall_shade = "cdbb9c",
  roof = "d8673f",
  roof_shade = "a94630",
  stone = "d5d2cc",
  stone_shade = "9e9ca6",

  blue = "3f7fe8",
  blue_shade = "2a56ad",
  red = "e8483f",
  red_shade = "a92c31",
  skin = "f5c9a0",
  steel = "e3e9f2",
  steel_shade = "9aa7bd",
  horse = "f2e6d2",
  mane = "6b4a36",
}

local winter = parse({
  grass = "e4edf6",
  woods = "cfdde9",
  tuft = "bccde0",
  flower = "ffffff",
  scree = "cbd5e3",
  wheat = "e6e2d6",
  stalk = "bfb191",
  road = "c4b8a8",
  rut = "a39a92",
  water = "a3d3ea",
  foam = "f4fcff",
  depths = "6fa5c9",
  soil = "8b7a73",
  hill = "ffffff",
  hill_shade = "bfd0e6",
  pine = "dfeef0",
  pine_shade = "3f7570",
  leaf = "f4f8fc",
  leaf_shade = "9fb7c9",
  roof = "ffffff",
  roof_shade = "8f4a42",
  wall = "c99a6b",
  wall_shade = "9a7050",
  stone = "b4b4bd",
  stone_shade = "85849a",
  reach = "4aa8ff",
  horse = "c99a6b",
}, summer)

return { summer = summer, winter = winter }
