-- What subcommands print: text, JSON and SVG.
local encode_json = require("wayfare.cli.encode_json")
local save = require("wayfare.cli.save")
local system = require("wayfare.cli.system")

local output = {}

---Text from a user's file, on one line and with nothing that a terminal would act on.
---@param text string
---@return string
function output.printable(text)
  return (text:gsub("[\r\n]+[ \t]*", " "):gsub("%c", "?"):gsub("\194[\128-\159]", "?"))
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

---Prints one line of JSON.
---@param value table
function output.json(value)
  output.print(encode_json(value))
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
---@field text fun(...): string
---@field json fun(...): table
---@field svg? fun(...): string

---Writes the picture if there is --svg, then prints JSON if there is --json, else text.
---@param args table
---@param forms wayfare.cli.Forms
---@param ... any for the form that is made
function output.present(args, forms, ...)
  if args.svg == "-" then
    if args.json then
      error("--svg - and --json cannot both have standard output", 0)
    end
    return output.print(forms.svg(...))
  elseif args.svg then
    protect_inputs(args)
    save(args.svg, forms.svg(...))
  end
  if args.json then
    output.json(forms.json(...))
  else
    output.print(forms.text(...))
  end
end

return output
