-- Declares the arguments that subcommands share. Each function adds to an argparse command; those
-- that add one option return it, so that `:count(1)` can make it required and `:count("*")` a list.
local check = require("wayfare.check")
local options = {}

---A finite number, written in decimal, and within the bounds if those are given.
---@param text string
---@param least? number
---@param most? number
---@return number?
function options.to_number(text, least, most)
  local number = text:find("^[%d.eE+-]+$") and tonumber(text)
  return check.in_range(number, least, most) and number or nil
end

---@param text string
---@return integer[]?
local function to_pair(text)
  local first, second = text:match("^%s*([+-]?%d+)%s*,%s*([+-]?%d+)%s*$")
  return first and { tonumber(first), tonumber(second) }
end

---Adds an option whose value `convert` reads, or refuses by returning nil.
---@param command table
---@param name string
---@param description string
---@param expected string What the value should be, for the message.
---@param convert fun(text: string): any
---@return table option
function options.value(command, name, description, expected, convert)
  return command:option(name, description):convert(function(text)
    return convert(text), ("%s: expected %s, got '%s'"):format(name, expected, text)
  end)
end

---Adds an option that takes a number, of at least `least` if that is given.
---@param command table
---@param name string
---@param description string
---@param least? number
---@return table option
function options.number(command, name, description, least)
  local expected = least and "a number of at least " .. least or "a number"
  return options
    .value(command, name, description, expected, function(text)
      return options.to_number(text, least)
    end)
    :argname("N")
end

---Adds an option that takes COL,ROW and gives `{ col, row }`, for `inputs.cell`.
---@param command table
---@param name string
---@param description string
---@return table option
function options.tile(command, name, description)
  return options
    .value(command, name, description, "two whole numbers such as 3,4", to_pair)
    :argname("COL,ROW")
end

---Adds an option that takes a facing as X,Y and gives `{ x, y }`, for `inputs.facing`.
---@param command table
---@param name string
---@param description string
---@return table option
function options.facing(command, name, description)
  return options
    .value(command, name, description, "the vector of a step, such as 1,0", to_pair)
    :argname("X,Y")
end

---Reads ".=plain,#=wall" as a list of pairs. A key may be a comma or an equals sign.
---@param text string
---@return table[]?
local function to_legend(text)
  local entries = {}
  while text ~= "" do
    local key, name, rest = text:match("^(.[^=,]*)=([^,]*),?(.*)$")
    if not key then
      return nil
    end
    entries[#entries + 1], text = { key, name ~= "" and name }, rest
  end
  return entries
end

---Adds the options that say how to read a map file, for `inputs.map`.
---@param command table
function options.reading(command)
  local offsets = { "odd-r", "even-r", "odd-q", "even-q" }
  local legend = "The terrain of each symbol; none makes a hole. Repeats."
  command:group(
    "Reading a map",
    command:option("--grid", "The shape of the cells."):choices({ "square", "hex" }),
    command:option("--offset", "The rows or columns that are pushed."):choices(offsets),
    command:option("--wrap", "The axes along which the map wraps."):choices({ "x", "y", "xy" }),
    options
      .value(command, "--legend", legend, "pairs such as '.=plain,#=wall'", to_legend)
      :argname("SYMBOL=NAME,...")
      :count("*"),
    command:option("--layer", "Tiled, LDtk: a layer to read. Repeats."):argname("NAME"):count("*"),
    command:option("--terrain", "Tiled: the property that names terrains."):argname("PROPERTY"),
    command:option("--wang", "Tiled: the terrain set that names terrains."):argname("SET"),
    command:option("--level", "LDtk: the level to read."):argname("NAME"),
    command:option("--empty", "The terrain of cells with no tile."):argname("NAME"),
    command:option("--options", "A Lua file of wf.load's options, such as paint."):argname("FILE")
  )
end

---Adds --seed, for `inputs.map`.
---@param command table
function options.seed(command)
  local description = "MAP is a script or a mod's folder: use the map that its `generate` makes."
  options
    .value(command, "--seed", description, "a whole number of up to 15 digits", function(text)
      return #text:gsub("^-", "") <= 15 and tonumber(text:match("^-?%d+$") or "") or nil
    end)
    :argname("N")
end

---Adds the argument MAP, and the options that say how to read it.
---@param command table
---@return table argument
function options.map(command)
  options.reading(command)
  options.seed(command)
  return command:argument("map", "A Tiled, LDtk, Lua, Moving AI, text or CSV map."):argname("MAP")
end

---Adds --rules, for `inputs.rules`.
---@param command table
---@return table option
function options.rules(command)
  local description = "A rule script or a mod's folder. Repeats: later ones change those before."
  return command:option("--rules", description):argname("PATH"):count("*")
end

---Adds --unit, for `inputs.unit`.
---@param command table
---@param section string The table of the rules that it is a key of.
---@return table option
function options.unit(command, section)
  local description = "A key of the rules' `%s` table; needless if it has only one."
  return command:option("--unit", description:format(section)):argname("NAME")
end

---Adds --json, for `output.present`.
---@param command table
function options.json(command)
  command:flag("--json", "Print JSON instead.")
end

---Adds --svg, for `output.present`.
---@param command table
function options.svg(command)
  command:option("--svg", "Also write a picture; - for standard output."):argname("FILE")
end

return options
