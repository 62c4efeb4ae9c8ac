rockspec_format = "3.0"
package = "wayfare"
version = "0.2.0-1"

-- `./dev rock` makes this archive, and packs it with this file.
source = { url = "file://wayfare-0.2.0.tar.gz", dir = "wayfare-0.2.0" }

description = {
  summary = "Movement, sight and geometry on hex, isometric and square grids",
  detailed = [[
    A C core for grid games. Games and mods state their rules as Lua data, and wayfare answers:
    where a unit can go, by which route, what it sees, when it arrives, which tile was clicked.
    Tiled's XML maps also need luaexpat, and zlib or gzip layers need lua-zlib.
  ]],
  license = "MIT",
  labels = { "game", "pathfinding", "love" },
}

dependencies = {
  "lua >= 5.1, < 5.6",
  "argparse >= 0.7",
  "dkjson >= 2.5",
}

build = {
  type = "cmake",
  variables = {
    CMAKE_BUILD_TYPE = "Release",
    CMAKE_INSTALL_PREFIX = "$(PREFIX)",
    LUA_INCLUDE_DIR = "$(LUA_INCDIR)",
    WAYFARE_COMMAND = "OFF",
    WAYFARE_LIB_DIR = "$(LIBDIR)",
    WAYFARE_LUA_DIR = "$(LUADIR)",
    WAYFARE_STATIC = "OFF",
  },
  platforms = {
    windows = { variables = { LUA_LIBRARY = "$(LUA_LIBDIR)/$(LUALIB)" } },
  },
  install = {
    bin = { wayfare = "lua/wayfare/cli/start.lua" },
  },
  copy_directories = { "docs", "examples" },
}
