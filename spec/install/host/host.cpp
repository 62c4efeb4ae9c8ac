// Runs one game in states that are set up as different engines set up theirs.
#include <wayfare.h>

#include <cstdio>
#include <lua.hpp>

namespace {

const char game[] = R"(
  local wf = require "wayfare"
  assert(require "wayfare" == wf)
  local map = wf.map{ grid = "hex", rows = { "a.b" } }
  local texts = { ["save.lua"] = map:serialize(), ["map.csv"] = "x,y\n",
                  ["rules.lua"] = "return { twice = function(n) return 2 * n end }" }
  local options = { read = function(path) return texts[path] end }
  assert(assert(wf.load("save.lua", options)):terrain(map:cell(2, 0)) == "b")
  assert(assert(wf.load("map.csv", options)).width == 2)
  assert(assert(wf.ruleset("rules.lua", options)).twice(4) == 8)
  assert(require("wayfare.svg").draw(map):find("</svg>"))

  local _, problem = wf.load("absent.txt")
  assert(problem:find(io and "No such file" or "give the option `read`"), problem)
  texts["map.tmx"] = '<?xml version="1.0"?><map/>'
  _, problem = wf.load("map.tmx", options)
  assert(problem:find("luaexpat"), problem)

  texts["packed.lua"] = [[return { orientation = "orthogonal", width = 1, height = 1,
    tilewidth = 8, tileheight = 8, layers = { { type = "tilelayer", width = 1, height = 1,
    encoding = "base64", compression = "zlib", data = "AAAA" } } }]]
  _, problem = wf.load("packed.lua", options)
  assert(problem:find("lua-zlib", 1, true), problem)
  love = { data = { decompress = function() return "\7\0\0\0" end } }
  assert(assert(wf.load("packed.lua", options)):terrains()["7"])
)";

struct Host {
    bool has_every_library;
    const char *before; // runs before wayfare_preload
    const char *after;  // runs after the game
};

const Host hosts[] = {
    {true, "package.path, package.cpath, before = '', '', require", "assert(require == before)"},
    {true, "package, require = nil", "assert(not pcall(require, 'string'))"},
    {false, "", "assert(select(2, pcall(require, 'x')):find(\"module 'x' not found\"))"},
    {false, "function require(name, n) return assert(name == 'engine') and n, 2 end",
     "local a, b = require('engine', 1) assert(a == 1 and b == 2)"},
};

void open_fewest_libraries(lua_State *L) {
    const luaL_Reg libraries[] = {{"_G", luaopen_base},
                                  {"string", luaopen_string},
                                  {"table", luaopen_table},
                                  {"math", luaopen_math}};
    for (const luaL_Reg &library : libraries) {
        lua_pushcfunction(L, library.func);
        lua_call(L, 0, 1);
        lua_setglobal(L, library.name);
    }
}

bool passes(const Host &host) {
    lua_State *L = luaL_newstate();
    if (host.has_every_library) {
        luaL_openlibs(L);
    } else {
        open_fewest_libraries(L);
    }
    bool passed = !luaL_dostring(L, host.before) && wayfare_preload(L) == 0 && lua_gettop(L) == 0 &&
                  !luaL_dostring(L, game) && !luaL_dostring(L, host.after);
    if (!passed) {
        std::printf("after \"%s\": %s\n", host.before, lua_tostring(L, -1));
    }
    lua_close(L);
    return passed;
}

} // namespace

int main() {
    int passed = 0;
    for (const Host &host : hosts) {
        passed += passes(host) ? 1 : 0;
    }
    std::printf("%d hosts passed\n", passed);
}
