---@meta

---Helpers for LÖVE games: `require("wayfare.love")`.
---@class wayfare.love
local helpers = {}

---The first values of a camera's fields.
---@class wayfare.CameraOptions
---@field x? number The world pixel in the middle of the view. Default 0.
---@field y? number The same, downward.
---@field zoom? number Screen pixels to a world pixel. Default 1.
---@field min_zoom? number The least zoom that `zoom_by` and `fit` will set. Default 0.25.
---@field max_zoom? number The greatest zoom that they will set. Default 4.
---@field bounds? number[] `{ x, y, width, height }` in the world, which the middle stays within.
---@field viewport? number[] `{ x, y, width, height }` on screen. Default: the whole window.

---Where and how a painter draws.
---@class wayfare.PainterOptions
---@field camera? wayfare.Camera Says what is on screen. Default: the window, unmoved.
---@field layout? wayfare.Layout Default `map.layout`.
---@field heights? wayfare.Layer Draws each cell at its level.

---Makes a camera.
---@param options? wayfare.CameraOptions
---@return wayfare.Camera
function helpers.camera(options) end

---Makes a painter for a map.
---@param map wayfare.Map
---@param options? wayfare.PainterOptions
---@return wayfare.Painter
function helpers.painter(map, options) end

---Pans and zooms. It turns world pixels, in which a layout places cells, into screen pixels, in
---which the mouse moves. You may set its fields at any time.
---@class wayfare.Camera
---@field x number The world pixel in the middle of the view.
---@field y number The same, downward.
---@field zoom number Screen pixels to a world pixel.
---@field min_zoom number The least zoom that `zoom_by` and `fit` will set.
---@field max_zoom number The greatest zoom that they will set.
---@field bounds number[]? The part of the world that the middle stays within.
---@field viewport number[]? The part of the screen that it draws on.
local Camera = {}

---Draws in world pixels from here on.
function Camera:attach() end

---Draws in screen pixels again, with the graphics state from before `attach`.
function Camera:detach() end

---Puts a world pixel in the middle of the view.
---@param x number
---@param y number
function Camera:look_at(x, y) end

---Drags the world by so many screen pixels.
---@param dx number
---@param dy number
function Camera:pan(dx, dy) end

---Multiplies the zoom, and keeps what is at the screen pixel (x, y) in place. By default that is
---the middle of the view.
---@param factor number
---@param x? number
---@param y? number
function Camera:zoom_by(factor, x, y) end

---Shows a rectangle of the world, such as `layout:bounds(map)`, as large as it fits.
---@param x number
---@param y number
---@param width number
---@param height number
function Camera:fit(x, y, width, height) end

---The rectangle of the world that is on screen.
---@return number x
---@return number y
---@return number width
---@return number height
function Camera:view() end

---The world pixel at a screen pixel.
---@param x number
---@param y number
---@return number x
---@return number y
function Camera:to_world(x, y) end

---The screen pixel of a world pixel.
---@param x number
---@param y number
---@return number x
---@return number y
function Camera:to_screen(x, y) end

---Draws ranges, routes and fog on one map, in LÖVE's current color, line width and font.
---@class wayfare.Painter
---@field map wayfare.Map The map that it draws.
---@field layout wayfare.Layout Where it draws each cell.
---@field camera wayfare.Camera? The camera that says what is on screen.
---@field heights wayfare.Layer? The level of each cell.
local Painter = {}

---The map's cell at a screen pixel, or nil for a hole or off the map.
---@param x number
---@param y number
---@return wayfare.Cell?
function Painter:pick(x, y) end

---Loops over the map's cells that are on screen, back to front. Beyond a seam they are aliases.
---@param margin? number Widens the view by so many world pixels, for art that overhangs its cell.
---@return fun(): wayfare.Cell?
function Painter:visible(margin) end

---Fills a set of cells with the current color.
---@param cells wayfare.Cells
---@param inset? number Leaves so many pixels free inside each cell's border. Default 0.
function Painter:fill(cells, inset) end

---Draws a band, as wide as a line, just inside the border of a set of cells.
---@param cells wayfare.Cells
function Painter:outline(cells) end

---Draws an arrow with rounded bends through the centers of a route. It breaks at a seam.
---@param route wayfare.Path|wayfare.Cell[]
function Painter:arrow(route) end

---Draws a numbered disc where each turn of a path ends, except the last.
---@param path wayfare.Path
---@param radius? number Default: enough for the current font.
function Painter:turns(path, radius) end

---Covers hidden cells with the current color, and explored ones more thinly.
---@param fog wayfare.Fog
---@param explored? number The alpha on explored cells. Default: half the current alpha.
function Painter:fog(fog, explored) end

---Draws each cell's border and, for debugging, its coordinates or its column and row.
---@param labels? "cell"|"tile"
function Painter:grid(labels) end
