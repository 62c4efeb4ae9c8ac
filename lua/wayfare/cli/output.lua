-- What subcommands print: text, JSON and SVG.
local save = require("wayfare.cli.save")
local system = require("wayfare.cli.system")

local output = {}

---Text from a user's file, on one line and with nothing that a terminal would act on.
---@param text string
---@return string
function output.printable(text)
  return (text:gsub("[\r\n]+[ \t]*", " "):gsub("%c", "?"):gsub("\194[\128-\159]", "?"))
end

---A number for people: at most two decimals.
---@param number number
---@return string
function output.number(number)
  if math.abs(number) >= 1e18 then
    return ("%g"):format(number)
  end
  return (("%.2f"):format(number):gsub("%.?0+$", ""):gsub("^%-0$", "0"))
end

---"1 step", "2 steps".
---@param count number
---@param noun string
---@return string
function output.count(count, noun)
  return ("%s %s%s"):format(output.number(count), noun, count == 1 and "" or "s")
end

---A cell as users type it: "COL,ROW".
---@param map wayfare.Map
---@param cell wayfare.Cell
---@return string
function output.tile_text(map, cell)
  return ("%d,%d"):format(map:tile(cell))
end

---A cell as JSON has it, with any further fields.
---@param map wayfare.Map
---@param cell wayfare.Cell
---@param fields? table
---@return table
function output.tile(map, cell, fields)
  fields = fields or {}
  fields.col, fields.row = map:tile(cell)
  return fields
end

---Cells as JSON has them.
---@param map wayfare.Map
---@param cells wayfare.Cell[]
---@return table[]
function output.tiles(map, cells)
  local tiles = {}
  for i, cell in ipairs(cells) do
    tiles[i] = output.tile(map, cell)
  end
  return tiles
end

---The keys of a table, in order.
---@param set table
---@return string[]
function output.keys(set)
  local keys = {}
  for key in pairs(set) do
    keys[#keys + 1] = tostring(key)
  end
  table.sort(keys)
  return keys
end

-- dkjson would round to 14 digits, and write 3 as 3.0 on some runtimes.
local EXACT = {
  __tojson = function(box)
    local short = ("%.15g"):format(box[1])
    return tonumber(short) == box[1] and short or ("%.17g"):format(box[1])
  end,
}

---A copy that dkjson writes the same way everywhere.
---@param value any
---@return any
local function canonical(value)
  if type(value) == "number" and math.abs(value) < math.huge then
    return setmetatable({ value }, EXACT)
  elseif type(value) ~= "table" or value == require("dkjson").null then
    return value
  end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = canonical(item)
  end
  local kind = (getmetatable(value) or {}).__jsontype
  local order = value[1] == nil and output.keys(copy) or nil
  return setmetatable(copy, { __jsonorder = order, __jsontype = kind })
end

---Writes to standard output, and raises if that fails.
---@param text string
function output.print(text)
  local _, unwritten = io.stdout:write(text, text:sub(-1) == "\n" and "" or "\n")
  local _, unflushed = io.stdout:flush()
  if unwritten or unflushed then
    error("standard output: " .. (unwritten or unflushed), 0)
  end
end

---Passes on what a rule script prints, on stderr so that it cannot spoil the answer.
---@param line string
---@param script string
function output.log(line, script)
  io.stderr:write(output.printable(script .. ": " .. line:gsub("\t", " ")), "\n")
end

---Prints one line of JSON, with keys in order.
---@param value table
function output.json(value)
  output.print(tostring(require("dkjson").encode(canonical(value))))
end

---@param args table
local function protect_inputs(args)
  local inputs = { args.map }
  inputs[#inputs + 1] = args.options
  for _, script in ipairs(args.rules or {}) do
    inputs[#inputs + 1] = script
  end
  for _, path in ipairs(inputs) do
    if path == args.svg or system.succeeds('test "$1" -ef "$2"', path, args.svg) then
      error(("--svg: %s is an input of this command"):format(args.svg), 0)
    end
  end
end

---The forms of one answer. Only those that are asked for are made.
---@class wayfare.cli.Forms
---@field text fun(): string
---@field json fun(): table
---@field svg? fun(): string

---Writes the picture if there is --svg, then prints JSON if there is --json, else text.
---@param args table
---@param forms wayfare.cli.Forms
function output.present(args, forms)
  if args.svg == "-" then
    if args.json then
      error("--svg - and --json cannot both have standard output", 0)
    end
    return output.print(forms.svg())
  elseif args.svg then
    protect_inputs(args)
    save(args.svg, forms.svg())
  end
  if args.json then
    output.json(forms.json())
  else
    output.print(forms.text())
  end
end

return output
