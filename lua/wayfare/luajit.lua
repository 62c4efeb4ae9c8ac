-- LuaJIT cannot compile a call through Lua's C API, but it can compile one through its FFI. So with
-- the compiler on, the reads that a game makes for every unit or cell are replaced by the functions
-- here. Each checks types, and calls csrc/bind/luajit.c, which returns -math.huge for nil, and NaN
-- for a call that it cannot handle. Those go to the ordinary function by a tail call, so that an
-- error names the caller's line. No FFI call is a tail call, since that could abort a trace.
local has_ffi, ffi = pcall(require, "ffi")
local has_debug, debug = pcall(require, "debug")

-- The raw metatable is the only proof of a type: any value can imitate `__metatable`.
local metatable_of = has_debug and debug.getmetatable
if not (has_ffi and metatable_of) then
  return
end

local internal = require("wayfare.core").internal
local rawget, type = rawget, type

---@class wayfare.luajit.Type
---@field metatable table
---@field methods table<string, function>

---@type string, lightuserdata, table<string, wayfare.luajit.Type>, table<string, integer>
local declaration, address, types, METRICS = internal.ffi_parts()
---@type table<string, fun(...): number>
local calls = ffi.cast(declaration, address)

local DECLINED, NIL = 0 / 0, -math.huge
local SQUARE, HEX = types.Square.metatable, types.Hex.metatable
local MAP, LAYER, LAYOUT = types.Map.metatable, types.Layer.metatable, types.Layout.metatable

---@param value any
---@return integer? grid Its number in C, if the value is a cell.
local function grid_of(value)
  local metatable = metatable_of(value)
  return metatable == SQUARE and 0 or metatable == HEX and 1 or nil
end

---@param name any
---@return integer? metric Its number in C, or -1 for the default.
local function metric_of(name)
  return name == nil and -1 or METRICS[name]
end

---@param class wayfare.luajit.Type
---@param grid_name string
---@param axes table<string, integer>
local function replace_cell(class, grid_name, axes)
  local metatable, methods = class.metatable, class.methods
  local index, unpack, distance = metatable.__index, methods.unpack, methods.distance
  local component, cell_distance = calls.component, calls.cell_distance

  function metatable.__index(self, key)
    local axis = axes[key]
    if not axis then
      return key == "grid" and grid_name or methods[key]
    elseif metatable_of(self) == metatable then
      return (component(self, axis))
    end
    return index(self, key)
  end

  function methods.unpack(self)
    if metatable_of(self) == metatable then
      return component(self, 0), (component(self, 1))
    end
    return unpack(self)
  end

  function methods.distance(self, other, metric_name)
    local grid, metric = grid_of(self), metric_of(metric_name)
    if grid and metric and grid == grid_of(other) then
      local length = cell_distance(self, other, grid, metric)
      if length == length then
        return length
      end
    end
    return distance(self, other, metric_name)
  end
end

---Finds a type's methods without the C function that also serves its fields.
---@param class wayfare.luajit.Type
local function replace_index(class)
  local index, methods = class.metatable.__index, class.methods
  if type(index) == "function" then
    function class.metatable.__index(self, key)
      local method = rawget(methods, key)
      if method then
        return method
      end
      return index(self, key)
    end
  end
end

---Replaces a method that gives a number or nil for a cell; or, if it is `has`, true or false.
---@param class wayfare.luajit.Type
---@param name string
---@param read fun(self: userdata, cell: userdata, grid: integer): number
local function replace_reader(class, name, read)
  local metatable, ordinary, is_test = class.metatable, class.methods[name], name == "has"
  class.methods[name] = function(self, cell, extra)
    local grid = grid_of(cell)
    if grid and extra == nil and metatable_of(self) == metatable then
      local value = read(self, cell, grid)
      if is_test and value == value then
        return value > NIL
      elseif value == value then
        return value > NIL and value or nil
      end
    end
    return ordinary(self, cell, extra)
  end
end

-- A Layer holds its map as a Lua value, which C cannot reach from its address.
local maps_of_layers = setmetatable({}, { __mode = "kv" })
local layer_value = calls.layer_value

---@param layer userdata
---@param cell userdata
---@param grid integer
---@return number
local function read_layer(layer, cell, grid)
  local map = maps_of_layers[layer]
  if not map then
    map = internal.map_of(layer)
    maps_of_layers[layer] = map
  end
  return (layer_value(layer, map, cell, grid))
end

local function replace_terrain()
  local ordinary, terrain = types.Map.methods.terrain, calls.terrain
  local RENAME = 2 ^ 16

  -- The names that have been read, by map and then by number. A rename empties a map's table.
  local known = setmetatable({}, { __mode = "k" })

  local function learn(map, cell)
    local number, name = internal.numbered_terrain(map, cell)
    local renames = number - number % RENAME
    if not known[map] or known[map].renames ~= renames then
      known[map] = { renames = renames }
    end
    known[map][number] = name
    return name
  end

  function types.Map.methods.terrain(self, cell, extra)
    local grid = grid_of(cell)
    if grid and extra == nil and metatable_of(self) == MAP then
      local number = terrain(self, cell, grid)
      if number > NIL then
        local names = known[self]
        local name = names and names[number]
        if name == nil then
          name = learn(self, cell)
        end
        return name
      elseif number == NIL then
        return nil
      end
    end
    return ordinary(self, cell, extra)
  end
end

local function replace_map_distance()
  local ordinary, map_distance = types.Map.methods.distance, calls.map_distance
  function types.Map.methods.distance(self, a, b, metric_name)
    local grid, metric = grid_of(a), metric_of(metric_name)
    if grid and metric and grid == grid_of(b) and metatable_of(self) == MAP then
      local length = map_distance(self, a, b, grid, metric)
      if length == length then
        return length
      end
    end
    return ordinary(self, a, b, metric_name)
  end
end

---@param level any
---@param cell userdata
---@param grid integer
---@return number
local function level_of(level, cell, grid)
  if level == nil or type(level) == "number" then
    return level or 0
  elseif metatable_of(level) == LAYER then
    local value = read_layer(level, cell, grid)
    return value == NIL and 0 or value
  end
  return DECLINED
end

local function replace_pixels()
  local methods, pixel = types.Layout.methods, calls.pixel
  local center, box = methods.center, methods.box
  local CENTER_X, CENTER_Y, LEFT, TOP, WIDTH, HEIGHT = 0, 1, 2, 3, 4, 5

  function methods.center(self, cell, level)
    local grid = grid_of(cell)
    if grid and metatable_of(self) == LAYOUT then
      local y = pixel(self, cell, grid, level_of(level, cell, grid), CENTER_Y)
      if y == y then
        return pixel(self, cell, grid, 0, CENTER_X), y
      end
    end
    return center(self, cell, level)
  end

  function methods.box(self, cell, level)
    local grid = grid_of(cell)
    if grid and metatable_of(self) == LAYOUT then
      local y = pixel(self, cell, grid, level_of(level, cell, grid), TOP)
      if y == y then
        local width, height = pixel(self, cell, grid, 0, WIDTH), pixel(self, cell, grid, 0, HEIGHT)
        return pixel(self, cell, grid, 0, LEFT), y, width, height
      end
    end
    return box(self, cell, level)
  end
end

replace_cell(types.Square, "square", { x = 0, y = 1 })
replace_cell(types.Hex, "hex", { q = 0, r = 1, s = 2 })
for _, class in ipairs({ types.Map, types.Layer, types.Layout, types.Region }) do
  replace_index(class)
end
replace_terrain()
replace_map_distance()
replace_pixels()
replace_reader(types.Layer, "get", read_layer)
replace_reader(types.Region, "has", calls.region_has)
replace_reader(types.Danger, "has", calls.set_has)
replace_reader(types.Reach, "has", calls.set_has)
replace_reader(types.Reach, "cost", calls.reach_cost)
replace_reader(types.Field, "has", calls.set_has)
replace_reader(types.Field, "cost", calls.field_cost)
replace_reader(types.LiveField, "has", calls.live_cost)
replace_reader(types.LiveField, "cost", calls.live_cost)
