-- Map dumps and descriptions: as JSON to wf.map after "0", else as a JSON or Lua file to wf.load.
local cjson = require("cjson")
local core = require("wayfare.core")
local laws = require("spec.fuzz.laws")
local wf = require("wayfare")

local NAMES = { [0] = false, "a.json", "a.lua" }

local function run(input, measure)
  local name, text = NAMES[(input:byte(1) or 0) % 3], input:sub(2)
  if name then
    local function read(path)
      return path == name and text or nil
    end
    return laws.loads(measure, input, name, { read = read })
  end
  local parsed, dump = pcall(cjson.decode, text)
  if not parsed or type(dump) ~= "table" then
    return nil, dump
  end
  local ok, result = laws.in_proportion(measure, input, core.map, dump)
  if not ok then
    laws.explains(result, input)
    return nil, result
  end
  laws.saves(result)
  return result
end

local sample = laws.sample("map-1.lua")

local wide = wf.map { grid = "square", offset = "odd-q", width = 130, height = 2, fill = "sea" }
local a, b = wide:cell(3, 0), wide:cell(4, 0)
wide:set_terrain(a, "\255")
wide:layer("depth"):fill(0.25)
wide:set_edge("reef", a, b, true)
wide:link("ferry", a, wide:cell(129, 1), 2)
wide.properties.odd = { [true] = 0 / 0, [2] = 4611686018427387905, ["$key"] = { 1 / 3 } }

local seeds = {
  [[0{"grid":"square","rows":[".#","é."],"legend":{".":"a","#":false,"é":"b"},"wrap":"xy",
    "origin":[-1,0],"layout":{"kind":"oblique","width":8,"height":8,"skew":[1,2]}}]],
  '0{"grid":"hex","shape":"hexagon","radius":2,"fill":"a"}',
  '2return { grid = "hex", width = 2, height = 2, fill = "a", properties = { 1, x = {} } }',
}
for _, map in ipairs({ wf.map(load(sample)()), wide }) do
  local json = cjson.encode(map:dump())
  seeds[#seeds + 1] = "0" .. json
  seeds[#seeds + 1] = "1" .. json
  seeds[#seeds + 1] = "2" .. map:serialize()
end

return {
  run = run,
  seeds = seeds,
  words = laws.words([[
    format grid square hex offset odd-r even-r odd-q even-q origin width height wrap x y xy layout
    kind orthogonal isometric oblique pointy flat side rise skew legend rows fill layers edges links
    name objects properties $square $hex $number $integer $bytes $pairs inf -inf nan 1p-1074 1p1023
    shape radius size hexagon triangle parallelogram p- 4* > = \u0000 \ud800 \n \" nil 0/0
  ]]),
}
