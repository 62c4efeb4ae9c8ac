#include "bind/formats/scratch.h"

void wfl_clear_scratch(wfl_scratch *scratch) {
    wf_free(scratch->bytes.items);
    wf_free(scratch->legend.symbols);
    wf_free(scratch->lookup.codes);
    *scratch = (wfl_scratch){0};
}

static void finalize(void *self) {
    wfl_clear_scratch(self);
}

const wfl_type wfl_scratch_type = {.name = "Scratch", .finalize = finalize};

wfl_scratch *wfl_new_scratch(lua_State *L) {
    return wfl_new(L, &wfl_scratch_type, sizeof(wfl_scratch));
}

void wfl_push_bytes(lua_State *L, wfl_scratch *scratch) {
    lua_pushlstring(L, scratch->bytes.count ? scratch->bytes.items : "", scratch->bytes.count);
    scratch->bytes.count = 0;
}
