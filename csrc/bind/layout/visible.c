/* layout:visible, a loop that runs every frame and so must make no garbage.
 *
 * The iterator is a closure over its own state. When a loop ends, the closure goes back to a pool
 * in the layout's store, and the next loop takes it. It keeps the coordinates that it hands out in
 * a cache about the size of the view, whose slots are reused as the view moves. */
#include "bind/grid/cell.h"
#include "bind/layout/layout.h"
#include "bind/layout/relief.h"
#include "bind/map/map.h"
#include "bind/parts.h"

#define MAX_POOLED 8
#define MAX_CACHED (1 << 18)

enum {
    CURSOR_UPVALUE = 1,
    LAYOUT_UPVALUE,
    POOL_UPVALUE,
    CACHE_UPVALUE,
    MAP_UPVALUE /* the Map or Layer, or nil */
};

typedef struct cursor {
    bool running;
    wf_viewport viewport;
    wf_relief relief; /* its map is NULL if the loop was given none */
    wf_rect view, ground;
    uint32_t cache_lines, cache_places; /* powers of two, or 0 at first */
} cursor;

static const char pool_key = 0;

static void push_cached_cell(lua_State *L, const cursor *self, wf_grid grid, wf_cell cell) {
    uint32_t line = (uint32_t)self->viewport.line & (self->cache_lines - 1);
    uint32_t place = (uint32_t)self->viewport.place & (self->cache_places - 1);
    int slot = (int)(line * self->cache_places + place) + 1;
    lua_rawgeti(L, lua_upvalueindex(CACHE_UPVALUE), slot);
    const wf_cell *cached = lua_touserdata(L, -1);
    if (!cached || !wf_cell_equal(*cached, cell)) {
        wfl_push_cell(L, grid, cell);
        lua_pushvalue(L, -1);
        lua_rawseti(L, lua_upvalueindex(CACHE_UPVALUE), slot);
    }
}

/* Puts the running closure back in the pool. */
static void retire(lua_State *L, cursor *self) {
    self->running = false;
    lua_pushnil(L);
    lua_replace(L, lua_upvalueindex(MAP_UPVALUE));
    int pooled = (int)lua_rawlen(L, lua_upvalueindex(POOL_UPVALUE));
    lua_Debug call;
    if (pooled < MAX_POOLED && lua_getstack(L, 0, &call) && lua_getinfo(L, "f", &call)) {
        lua_rawseti(L, lua_upvalueindex(POOL_UPVALUE), pooled + 1);
    }
}

static int visible_next(lua_State *L) {
    cursor *self = lua_touserdata(L, lua_upvalueindex(CURSOR_UPVALUE));
    const wf_layout *layout = lua_touserdata(L, lua_upvalueindex(LAYOUT_UPVALUE));
    if (!self->running) {
        return 0;
    }
    if (self->relief.map) {
        wfl_map_of(L, lua_upvalueindex(MAP_UPVALUE)); /* raises if it has been collected */
    }
    for (wf_cell cell; wf_viewport_next(&self->viewport, &cell);) {
        if (!self->relief.map ||
            wf_relief_shows(&self->relief, layout, self->view, self->ground, cell)) {
            push_cached_cell(L, self, layout->grid, cell);
            return 1;
        }
    }
    retire(L, self);
    return 0;
}

static void push_pool(lua_State *L) {
    wfl_push_store(L, 1);
    lua_rawgetp(L, -1, &pool_key);
    if (lua_isnil(L, -1)) {
        lua_createtable(L, MAX_POOLED, 0);
        lua_replace(L, -2);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, &pool_key);
    }
    lua_replace(L, -2);
}

/* Pushes an iterator that no loop is using, and returns its cursor. */
static cursor *push_iterator(lua_State *L) {
    push_pool(L);
    int pool = lua_gettop(L);
    int pooled = (int)lua_rawlen(L, pool);
    if (pooled > 0) {
        lua_rawgeti(L, pool, pooled);
        lua_pushnil(L);
        lua_rawseti(L, pool, pooled);
    } else {
        *(cursor *)lua_newuserdata(L, sizeof(cursor)) = (cursor){0};
        lua_pushvalue(L, 1);
        lua_pushvalue(L, pool);
        lua_pushnil(L);
        lua_pushnil(L);
        lua_pushcclosure(L, visible_next, MAP_UPVALUE);
    }
    lua_getupvalue(L, -1, CURSOR_UPVALUE);
    cursor *self = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return self;
}

static uint32_t grow_to(uint32_t size, uint32_t wanted) {
    size = WF_MAX(size, 1);
    while (size < wanted) {
        size *= 2;
    }
    return size;
}

/* Gives the iterator on top of the stack a slot for each cell of the viewport, or MAX_CACHED slots.
 */
static void fit_cache(lua_State *L, cursor *self, const wf_viewport *viewport) {
    uint32_t places = grow_to(self->cache_places, WF_MIN(viewport->widest, MAX_CACHED));
    uint32_t lines = grow_to(self->cache_lines, viewport->lines);
    if (lines > MAX_CACHED / places) {
        places = grow_to(1, WF_MIN(viewport->widest, MAX_CACHED));
        lines = grow_to(1, WF_MIN(viewport->lines, MAX_CACHED / places));
    }
    if (lines != self->cache_lines || places != self->cache_places) {
        lua_createtable(L, (int)(lines * places), 0);
        lua_setupvalue(L, -2, CACHE_UPVALUE);
        self->cache_lines = lines;
        self->cache_places = places;
    }
}

static wf_rect check_view(lua_State *L) {
    wf_rect view;
    view.left = wfl_check_finite(L, 2, "x");
    view.top = wfl_check_finite(L, 3, "y");
    view.right = view.left + wfl_check_nonnegative(L, 4, "width");
    view.bottom = view.top + wfl_check_nonnegative(L, 5, "height");
    return view;
}

static int layout_visible(lua_State *L) {
    const wf_layout *layout = wfl_self(L, &wfl_layout_type);
    lua_settop(L, 6);
    cursor fresh = {.running = true, .view = check_view(L)};
    fresh.ground = fresh.view;
    if (!lua_isnil(L, 6)) {
        fresh.relief = wfl_measure_relief(L, 6, "map", layout);
        if (fresh.view.top < fresh.view.bottom) {
            fresh.ground = wf_relief_ground(&fresh.relief, layout, fresh.view);
        }
    }
    wf_status status = wf_viewport_start(&fresh.viewport, layout, fresh.ground);
    wfl_charge(L, fresh.viewport.lines);
    wfl_must_sweep(L, "view", status);
    wfl_charge(L, fresh.viewport.count);
    cursor *self = push_iterator(L);
    fit_cache(L, self, &fresh.viewport);
    lua_pushvalue(L, 6);
    lua_setupvalue(L, -2, MAP_UPVALUE);
    fresh.cache_lines = self->cache_lines;
    fresh.cache_places = self->cache_places;
    *self = fresh;
    return 1;
}

void wfl_open_visible(lua_State *L) {
    static const luaL_Reg methods[] = {{"visible", layout_visible}, {NULL, NULL}};
    wfl_add_methods(L, &wfl_layout_type, methods);
}
