/* Reads a file whose path is UTF-8 on Windows, where Lua's io.open cannot. */
#include "bind/parts.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <stdio.h>
#include <windows.h>

static void close_file(void *self) {
    FILE **file = self;
    if (*file) {
        (void)fclose(*file);
        *file = NULL;
    }
}

/* Owns the file while a Lua call may raise. */
static const wfl_type file_type = {.name = "File", .finalize = close_file};

/* internal.read_by_utf8_path(path): the file's bytes, or nothing. */
static int read_by_utf8_path(lua_State *L) {
    const char *path = wfl_check_text(L, 1, "path").bytes;
    int length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0);
    if (length == 0) {
        return 0;
    }
    wchar_t *wide = lua_newuserdata(L, (size_t)length * sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, length);
    FILE **file = wfl_new(L, &file_type, sizeof(FILE *));
    *file = _wfopen(wide, L"rb");
    if (!*file) {
        return 0;
    }
    luaL_Buffer bytes;
    luaL_buffinit(L, &bytes);
    while (!feof(*file) && !ferror(*file)) {
        size_t count = fread(luaL_prepbuffer(&bytes), 1, LUAL_BUFFERSIZE, *file);
        luaL_addsize(&bytes, count);
    }
    bool failed = ferror(*file) != 0;
    close_file(file);
    luaL_pushresult(&bytes);
    return failed ? 0 : 1;
}

void wfl_open_windows_files(lua_State *L) {
    static const luaL_Reg internals[] = {{"read_by_utf8_path", read_by_utf8_path}, {NULL, NULL}};
    wfl_define(L, &file_type);
    wfl_set_internals(L, internals);
}

#else

void wfl_open_windows_files(lua_State *L) {
    (void)L;
}

#endif
