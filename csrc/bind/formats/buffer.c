#include "bind/formats/buffer.h"

#include "bind/parts.h"

void wfl_clear_buffer(wfl_buffer *buffer) {
    wf_free(buffer->bytes.items);
    wf_free(buffer->legend.symbols);
    wf_free(buffer->lookup.codes);
    *buffer = (wfl_buffer){0};
}

static void finalize(void *self) {
    wfl_clear_buffer(self);
}

static const wfl_type buffer_type = {.name = "Buffer", .finalize = finalize};

wfl_buffer *wfl_new_buffer(lua_State *L) {
    return wfl_new(L, &buffer_type, sizeof(wfl_buffer));
}

void wfl_push_bytes(lua_State *L, wfl_buffer *buffer) {
    lua_pushlstring(L, buffer->bytes.count ? buffer->bytes.items : "", buffer->bytes.count);
    buffer->bytes.count = 0;
}

void wfl_open_buffer(lua_State *L) {
    wfl_define(L, &buffer_type);
}
