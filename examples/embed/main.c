/* A host with wayfare inside. It runs a rule script and prints a path, and reads no file. */
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wayfare.h>

/* What an engine would keep in its own archive. */
static const char rules[] = "return {\n"
                            "  knight = { cost = { plain = 1, forest = 3, wall = false } },\n"
                            "  damage = function(from, to) return 10 - from:distance(to) end,\n"
                            "}\n";

static const char game[] =
    "local wf = require 'wayfare'\n"
    "local rules = assert(wf.ruleset('rules.lua', { read = read_asset }))\n"
    "local map = wf.map{\n"
    "  grid = 'square',\n"
    "  rows = { '.#..',\n"
    "           '.T.#',\n"
    "           '.#..' },\n"
    "  legend = { ['.'] = 'plain', T = 'forest', ['#'] = 'wall' },\n"
    "}\n"
    "local from, to = map:cell(0, 0), map:cell(3, 0)\n"
    "local path = assert(map:mover(rules.knight):path(from, to))\n"
    "local tiles = {}\n"
    "for i = 1, #path do tiles[i] = ('%d,%d'):format(map:tile(path[i])) end\n"
    "print('path: ' .. table.concat(tiles, ' '))\n"
    "print('cost: ' .. path.cost)\n"
    "print('damage: ' .. rules.damage(from, to))\n";

/* read_asset(name): the asset's text, or nil and the cause. */
static int read_asset(lua_State *L) {
    if (strcmp(luaL_checkstring(L, 1), "rules.lua") == 0) {
        lua_pushstring(L, rules);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, "no such asset");
    return 2;
}

int main(void) {
    lua_State *L = luaL_newstate();
    if (!L) {
        (void)fputs("embed: not enough memory\n", stderr);
        return EXIT_FAILURE;
    }
    luaL_openlibs(L);
    wayfare_preload(L);
    lua_register(L, "read_asset", read_asset);

    /* Many engines hide these from their scripts. wayfare needs none of them. */
    int failed = luaL_dostring(L, "package, io, os, debug = nil") || luaL_dostring(L, game);
    if (failed) {
        (void)fprintf(stderr, "embed: %s\n", lua_tostring(L, -1));
    }
    lua_close(L);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
