/* libFuzzer's entry points. Each input goes to the Lua module spec.fuzz.targets.TARGET, and an
 * error there is a finding. The readers are mostly Lua, so its lines count as coverage too. */
#include <lauxlib.h>
#include <lualib.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef TARGET
#define TARGET "text"
#endif

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

enum {
    RUN = 1, /* where the target's functions stay on the stack */
    MUTATE = 2,
    LINE_COUNTERS = 1 << 14
};

static uint8_t line_counters[LINE_COUNTERS] __attribute__((section("__libfuzzer_extra_counters")));
static lua_State *host;
static lua_Integer lines_run;
static lua_Integer bytes_taken;

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    (void)context;
    if (size == 0) {
        free(block);
        return NULL;
    }
    size_t held = block ? old_size : 0;
    bytes_taken += size > held ? (lua_Integer)(size - held) : 0;
    return realloc(block, size);
}

/* Counts the step from the last line to this one. The length of its path stands for the file. */
static void count_line(lua_State *L, lua_Debug *frame) {
    static uint32_t last;
    lua_getinfo(L, "S", frame);
    uint32_t place = (uint32_t)frame->srclen << 20 ^ (uint32_t)frame->linedefined << 10;
    uint32_t line = (place ^ (uint32_t)frame->currentline) * 2654435761U >> 18;
    line_counters[(line ^ last) % LINE_COUNTERS]++;
    last = line >> 1;
    lines_run++;
}

/* measure(f, ...) returns the lines that it ran and the bytes that it took, then what pcall does.
 */
static int measure(lua_State *L) {
    lines_run = bytes_taken = 0;
    lua_sethook(L, count_line, LUA_MASKLINE, 0);
    int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    lua_sethook(L, NULL, 0, 0);
    lua_pushinteger(L, lines_run);
    lua_pushinteger(L, bytes_taken);
    lua_pushboolean(L, status == LUA_OK);
    lua_rotate(L, 1, 3);
    return lua_gettop(L);
}

static void must(int status) {
    if (status != LUA_OK) {
        (void)fprintf(stderr, "finding: %s\n", luaL_tolstring(host, -1, NULL));
        abort();
    }
}

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    host = lua_newstate(allocate, NULL);
    luaL_openlibs(host);
    must(luaL_loadstring(host, "return require('spec.fuzz.harness')(...)"));
    lua_pushstring(host, TARGET);
    lua_pushcfunction(host, measure);
    must(lua_pcall(host, 2, 2, 0));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lua_pushvalue(host, RUN);
    lua_pushlstring(host, (const char *)data, size);
    must(lua_pcall(host, 1, 0, 0));
    return 0;
}

/* Half of the changes are of whole tokens, which leaves most files fit to parse. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    if (seed % 2 == 0) {
        return LLVMFuzzerMutate(data, size, capacity);
    }
    lua_pushvalue(host, MUTATE);
    lua_pushlstring(host, (const char *)data, size);
    lua_pushinteger(host, seed);
    must(lua_pcall(host, 2, 1, 0));
    const char *text = lua_tolstring(host, -1, &size);
    size = size < capacity ? size : capacity;
    memcpy(data, text, size);
    lua_pop(host, 1);
    return size;
}
