/* The decoders that the readers in Lua call, so that Lua never loops over cells. */
#include "bind/formats/buffer.h"
#include "bind/parts.h"
#include "core/formats/csv.h"
#include "core/formats/gids.h"

static size_t check_most(lua_State *L, int at) {
    return (size_t)wfl_check_integer(L, at, "most", 1, WF_MAX_CELLS);
}

/* Returns `nil, cause, position`. The cause is "too long" past the most gids, and "not built" for a
 * decoder that this build lacks. */
static int push_refusal(lua_State *L, const wf_cursor *cursor, wf_status status) {
    const char *cause = status == WF_TOO_LARGE ? "too long" : "not built";
    wfl_return_reason(L, status == WF_INVALID ? cursor->problem : cause);
    wfl_push_integer(L, (int64_t)cursor->at + 1);
    return 3;
}

/* Returns the buffer's bytes, or a refusal. */
static int push_decoded(lua_State *L, wfl_buffer *buffer, const wf_cursor *cursor,
                        wf_status status) {
    if (status != WF_OK && status != WF_NO_MEMORY) {
        wfl_clear_buffer(buffer);
        return push_refusal(L, cursor, status);
    }
    wfl_must(L, status);
    wfl_push_bytes(L, buffer);
    wfl_clear_buffer(buffer);
    return 1;
}

/* internal.decode_base64(text) */
static int decode_base64(lua_State *L) {
    wf_cursor cursor = {.text = wfl_check_text(L, 1, "text")};
    wfl_buffer *buffer = wfl_new_buffer(L);
    wf_status status = wf_decode_base64(wfl_allocator(L), &cursor, &buffer->bytes);
    return push_decoded(L, buffer, &cursor, status);
}

/* internal.decode_zstd(bytes, most) */
static int decode_zstd(lua_State *L) {
    wf_cursor cursor = {.text = wfl_check_text(L, 1, "bytes")};
    size_t most = check_most(L, 2);
    wfl_buffer *buffer = wfl_new_buffer(L);
    wf_status status = wf_decode_zstd(wfl_allocator(L), &cursor, most, &buffer->bytes);
    return push_decoded(L, buffer, &cursor, status);
}

/* internal.decode_gid_list(text, most) returns packed gids and their count, or a refusal. They are
 * in a bare userdata, which unlike a string can be filled where it lies. */
static int decode_gid_list(lua_State *L) {
    wf_cursor cursor = {.text = wfl_check_text(L, 1, "text")};
    size_t most = check_most(L, 2);
    most = WF_MIN(most, cursor.text.length / 2 + 1);
    size_t count = 0;
    char *packed = lua_newuserdata(L, most * WF_GID_BYTES);
    wf_status status = wf_decode_gid_list(&cursor, most, packed, &count);
    if (status != WF_OK) {
        return push_refusal(L, &cursor, status);
    }
    wfl_push_integer(L, (int64_t)count);
    return 2;
}

/* Packs a list, up to the first entry that is no gid, and returns how many it packed. Calls to Lua
 * are the whole cost, so entries are popped in batches, and only a 0 is asked for its type. */
static size_t pack_list(lua_State *L, int list, size_t count, char *packed) {
    const size_t batch = LUA_MINSTACK / 2;
    int top = lua_gettop(L);
    for (size_t i = 0; i < count; i++) {
        if (i % batch == 0) {
            lua_settop(L, top);
        }
        lua_rawgeti(L, list, (int)i + 1);
        double gid = lua_tonumber(L, -1);
        if (!(gid >= 0 && gid <= UINT32_MAX) || (uint32_t)gid != gid ||
            (gid == 0 && !lua_isnumber(L, -1))) {
            return i;
        }
        wf_put_gid(packed + i * WF_GID_BYTES, (uint32_t)gid);
    }
    return count;
}

/* internal.pack_gids(list, most) returns the same. The position of a fault is its place in the
 * list. */
static int pack_gids(lua_State *L) {
    wfl_check_table(L, 1, "list");
    size_t most = check_most(L, 2);
    size_t count = (size_t)lua_rawlen(L, 1);
    wf_cursor cursor = {0};
    if (count > most) {
        return push_refusal(L, &cursor, WF_TOO_LARGE);
    }
    lua_settop(L, 2);
    cursor.at = pack_list(L, 1, count, lua_newuserdata(L, count * WF_GID_BYTES));
    lua_settop(L, 3);
    if (cursor.at < count) {
        return push_refusal(L, &cursor, wf_refuse(&cursor, "expected gids from 0 to 4294967295"));
    }
    wfl_push_integer(L, (int64_t)count);
    return 2;
}

static void push_field(lua_State *L, const wf_csv_field *field) {
    wfl_push_text(L, field->text);
    if (field->quoted) {
        luaL_gsub(L, lua_tostring(L, -1), "\"\"", "\"");
        lua_replace(L, -2);
    }
}

/* The number of the text on top of the stack, which it pops. The table at `names` holds each text
 * by its number and each number by its text. */
static uint32_t number_field(lua_State *L, int names) {
    lua_pushvalue(L, -1);
    lua_rawget(L, names);
    lua_Integer id = lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (id == 0) {
        id = (lua_Integer)lua_rawlen(L, names) + 1;
        lua_pushvalue(L, -1);
        lua_rawseti(L, names, (int)id);
        lua_pushvalue(L, -1);
        lua_pushinteger(L, id);
        lua_rawset(L, names);
    }
    lua_pop(L, 1);
    return (uint32_t)id;
}

/* internal.read_fields(text, position, separator, names) reads one line of a CSV file. It returns
 * the fields' numbers in `names` as packed gids, with 0 for an empty field; the position of the
 * next line; and the last column that is not empty, counted from 1. */
static int read_fields(lua_State *L) {
    wf_cursor cursor = {.text = wfl_check_text(L, 1, "text")};
    double position = wfl_check_nonnegative(L, 2, "position");
    cursor.at = (size_t)fmin(fmax(position - 1, 0), (double)cursor.text.length);
    char separator = wfl_check_text(L, 3, "separator").bytes[0];
    wfl_check_table(L, 4, "names");
    wfl_buffer *buffer = wfl_new_buffer(L);
    wf_allocator *allocator = wfl_allocator(L);
    size_t filled = 0;
    for (wf_csv_field field = {0}; !field.last;) {
        if (wf_read_csv_field(&cursor, separator, &field) != WF_OK) {
            return push_decoded(L, buffer, &cursor, WF_INVALID);
        }
        char packed[WF_GID_BYTES] = {0};
        if (field.text.length > 0) {
            push_field(L, &field);
            wf_put_gid(packed, number_field(L, 4));
            filled = buffer->bytes.count / WF_GID_BYTES + 1;
        }
        wfl_must(L, wf_append(allocator, &buffer->bytes, packed, sizeof packed));
    }
    push_decoded(L, buffer, &cursor, WF_OK);
    wfl_push_integer(L, (int64_t)cursor.at + 1);
    wfl_push_integer(L, (int64_t)filled);
    return 3;
}

void wfl_open_decoders(lua_State *L) {
    static const luaL_Reg internals[] = {
        {"decode_base64", decode_base64}, {"decode_gid_list", decode_gid_list},
        {"decode_zstd", decode_zstd},     {"pack_gids", pack_gids},
        {"read_fields", read_fields},     {NULL, NULL},
    };
    wfl_set_internals(L, internals);
}
