/* The Lua files inside the static library. sources.cmake writes their definition. */
#ifndef WF_EMBED_SOURCES_H
#define WF_EMBED_SOURCES_H

#include <stddef.h>

typedef struct wfl_source {
    const char *module;     /* "wayfare.svg" */
    const char *chunk_name; /* "@wayfare/svg/init.lua" */
    const unsigned char *text;
    size_t length;
} wfl_source;

/* Ends with an entry whose `module` is NULL. */
extern const wfl_source wfl_sources[];

#endif
