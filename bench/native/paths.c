/* The peers of the path benchmarks: libtcod's A* and Dijkstra, and a plain binary-heap A*.
 * A world has a byte for each tile: its cost, or 0 for a wall. Diagonals never cut corners. */
#include <lauxlib.h>
#include <libtcod/path.h>
#include <lua.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int luaopen_native_paths(lua_State *L);

enum {
    ONE = 3603600,
    ROOT_TWO = 5096260
};

typedef struct open_node {
    int64_t f, g;
    int index;
} open_node;

typedef struct node {
    int64_t g;
    int parent;
    unsigned stamp;
} node;

typedef struct world {
    int width, height, ways;
    unsigned stamp;
    size_t open_count;
    uint8_t *costs, *units;
    node *nodes;
    open_node *open;
    TCOD_path_t tcod_path;
    TCOD_dijkstra_t tcod_field;
} world;

static int cost_at(const world *self, int x, int y) {
    int inside = x >= 0 && y >= 0 && x < self->width && y < self->height;
    return inside ? self->costs[y * self->width + x] : 0;
}

static float tcod_cost(int from_x, int from_y, int x, int y, void *context) {
    const world *self = context;
    const uint8_t *costs = self->costs;
    if (!costs[from_y * self->width + x] || !costs[y * self->width + from_x]) {
        return 0;
    }
    return costs[y * self->width + x];
}

static int before(open_node a, open_node b) {
    return a.f < b.f || (a.f == b.f && a.g > b.g);
}

static void push(world *self, open_node item) {
    size_t at = self->open_count++;
    for (; at > 0 && before(item, self->open[(at - 1) / 2]); at = (at - 1) / 2) {
        self->open[at] = self->open[(at - 1) / 2];
    }
    self->open[at] = item;
}

static open_node pop(world *self) {
    open_node first = self->open[0];
    open_node last = self->open[--self->open_count];
    size_t at = 0;
    while (2 * at + 1 < self->open_count) {
        size_t child = 2 * at + 1;
        if (child + 1 < self->open_count && before(self->open[child + 1], self->open[child])) {
            child++;
        }
        if (!before(self->open[child], last)) {
            break;
        }
        self->open[at] = self->open[child];
        at = child;
    }
    self->open[at] = last;
    return first;
}

/* Hexes are odd-r. */
static int64_t estimate(const world *self, int x, int y, int to_x, int to_y) {
    int64_t across = abs(x - to_x);
    int64_t down = abs(y - to_y);
    if (self->ways == 6) {
        int64_t halves = abs(2 * (x - to_x) + (y & 1) - (to_y & 1));
        return (halves > down ? (halves + down) / 2 : down) * ONE;
    }
    int64_t both = across < down ? across : down;
    return (across + down) * ONE - (self->ways == 8 ? both * (2 * ONE - ROOT_TWO) : 0);
}

static void expand(world *self, open_node from, int to_x, int to_y) {
    static const int steps[3][8][2] = {
        {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}},
        {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {-1, 1}, {-1, -1}},
        {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {1, -1}},
    };
    int from_x = from.index % self->width;
    int from_y = from.index / self->width;
    for (int way = 0; way < self->ways; way++) {
        const int *step = steps[self->ways == 6 ? 1 + (from_y & 1) : 0][way];
        int x = from_x + step[0];
        int y = from_y + step[1];
        int index = y * self->width + x;
        int64_t cost = cost_at(self, x, y);
        int diagonal = self->ways == 8 && way >= 4;
        if (!cost || self->units[index] ||
            (diagonal && !(cost_at(self, x, from_y) && cost_at(self, from_x, y)))) {
            continue;
        }
        int64_t g = from.g + cost * (diagonal ? ROOT_TWO : ONE);
        if (self->nodes[index].stamp != self->stamp || g < self->nodes[index].g) {
            self->nodes[index] = (node){g, from.index, self->stamp};
            push(self, (open_node){g + estimate(self, x, y, to_x, to_y), g, index});
        }
    }
}

static world *check_world(lua_State *L) {
    return luaL_checkudata(L, 1, "native.paths");
}

static int check_int(lua_State *L, int at) {
    return (int)luaL_checkinteger(L, at);
}

/* world:plain(x, y, to_x, to_y): the cost and the count of steps, or nothing. */
static int world_plain(lua_State *L) {
    world *self = check_world(L);
    int start = check_int(L, 3) * self->width + check_int(L, 2);
    int to_x = check_int(L, 4);
    int to_y = check_int(L, 5);
    self->nodes[start] = (node){0, -1, ++self->stamp};
    self->open_count = 0;
    push(self, (open_node){0, 0, start});
    while (self->open_count > 0) {
        open_node next = pop(self);
        if (next.index == to_y * self->width + to_x) {
            int steps = 0;
            for (int at = next.index; at != start; at = self->nodes[at].parent) {
                steps++;
            }
            lua_pushnumber(L, (double)next.g / ONE);
            lua_pushinteger(L, steps);
            return 2;
        }
        if (next.g == self->nodes[next.index].g) {
            expand(self, next, to_x, to_y);
        }
    }
    return 0;
}

/* world:tcod(x, y, to_x, to_y): the cost of libtcod's path, or nothing. */
static int world_tcod(lua_State *L) {
    world *self = check_world(L);
    int x = check_int(L, 2);
    int y = check_int(L, 3);
    if (!TCOD_path_compute(self->tcod_path, x, y, check_int(L, 4), check_int(L, 5))) {
        return 0;
    }
    int64_t total = 0;
    for (int to_x, to_y; TCOD_path_walk(self->tcod_path, &to_x, &to_y, false); x = to_x, y = to_y) {
        total += (int64_t)cost_at(self, to_x, to_y) * (to_x != x && to_y != y ? ROOT_TWO : ONE);
    }
    lua_pushnumber(L, (double)total / ONE);
    return 1;
}

/* world:flood(x, y) runs libtcod's Dijkstra, and world:flooded(x, y) reads it. */
static int world_flood(lua_State *L) {
    TCOD_dijkstra_compute(check_world(L)->tcod_field, check_int(L, 2), check_int(L, 3));
    return 0;
}

static int world_flooded(lua_State *L) {
    TCOD_dijkstra_t field = check_world(L)->tcod_field;
    lua_pushnumber(L, TCOD_dijkstra_get_distance(field, check_int(L, 2), check_int(L, 3)));
    return 1;
}

/* world:set(x, y, cost, has_unit) */
static int world_set(lua_State *L) {
    world *self = check_world(L);
    int index = check_int(L, 3) * self->width + check_int(L, 2);
    self->costs[index] = (uint8_t)check_int(L, 4);
    self->units[index] = (uint8_t)lua_toboolean(L, 5);
    return 0;
}

static int world_gc(lua_State *L) {
    TCOD_path_delete(check_world(L)->tcod_path);
    TCOD_dijkstra_delete(check_world(L)->tcod_field);
    return 0;
}

/* new(costs, width, ways), where ways is 4, 6 or 8. */
static int world_new(lua_State *L) {
    size_t size = 0;
    const char *costs = luaL_checklstring(L, 1, &size);
    size_t bytes = sizeof(world) + size * (8 * sizeof(open_node) + sizeof(node) + 2);
    world *self = lua_newuserdata(L, bytes);
    *self = (world){.width = check_int(L, 2), .ways = check_int(L, 3)};
    self->height = (int)size / self->width;
    self->open = (open_node *)(self + 1);
    self->nodes = memset(self->open + 8 * size, 0, size * sizeof(node));
    self->costs = memcpy(self->nodes + size, costs, size);
    self->units = memset(self->costs + size, 0, size);
    float diagonal = (float)ROOT_TWO / ONE;
    self->tcod_path =
        TCOD_path_new_using_function(self->width, self->height, tcod_cost, self, diagonal);
    self->tcod_field =
        TCOD_dijkstra_new_using_function(self->width, self->height, tcod_cost, self, diagonal);
    luaL_getmetatable(L, "native.paths");
    lua_setmetatable(L, -2);
    return 1;
}

int luaopen_native_paths(lua_State *L) {
    static const luaL_Reg methods[] = {{"plain", world_plain}, {"tcod", world_tcod},
                                       {"flood", world_flood}, {"flooded", world_flooded},
                                       {"set", world_set},     {"__gc", world_gc}};
    luaL_newmetatable(L, "native.paths");
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++) {
        lua_pushcfunction(L, methods[i].func);
        lua_setfield(L, -2, methods[i].name);
    }
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
    lua_pushcfunction(L, world_new);
    return 1;
}
