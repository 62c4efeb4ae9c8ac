-- Helpers for LÖVE games. Their functions are described in types/love.lua.

---@type wayfare.love
return {
  camera = require("wayfare.love.camera"),
  painter = require("wayfare.love.painter"),
}
