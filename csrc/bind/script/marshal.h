/* A message carries a copy of some Lua values from one side of a sandbox to the other.
 *
 * It is a row of values, each a tag byte and what the tag says. Tables are copied raw and as trees:
 * without metatables, and twice if they are met twice. */
#ifndef WF_BIND_SCRIPT_MARSHAL_H
#define WF_BIND_SCRIPT_MARSHAL_H

#include "bind/script/sandbox.h"
#include "core/map/map.h"

/* How deeply tables can be nested. */
#define WFL_MAX_NESTING 200

typedef enum wfl_tag {
    WFL_TAG_NIL,
    WFL_TAG_FALSE,
    WFL_TAG_TRUE,
    WFL_TAG_SMALL,    /* uint16_t: a whole number, as most of those in a map file are */
    WFL_TAG_INTEGER,  /* int64_t */
    WFL_TAG_FLOAT,    /* double */
    WFL_TAG_STRING,   /* size_t, then the bytes */
    WFL_TAG_SQUARE,   /* wf_cell */
    WFL_TAG_HEX,      /* wf_cell */
    WFL_TAG_TABLE,    /* wfl_table_size, then the items and pairs, mixed */
    WFL_TAG_PAIR,     /* a key and its value; an item is a value alone */
    WFL_TAG_LENT,     /* int64_t: a function of the sender's */
    WFL_TAG_RETURNED, /* int64_t: a function of the receiver's */
    WFL_TAG_MAP,      /* size_t: a position in `maps` */
    WFL_TAG_DUMP,     /* a wfl_maker as one byte, then the dump that it takes */
    WFL_TAG_OBJECT,   /* wfl_object_head, the bytes, then its map if it has one */
    WFL_TAG_REMOVE
} wfl_tag;

/* The module's functions that make an object from its dump. */
typedef enum wfl_maker {
    WFL_MAP_MAKER,
    WFL_MARCH_MAKER
} wfl_maker;

typedef struct wfl_table_size {
    int32_t items, pairs;
} wfl_table_size;

typedef struct wfl_object_head {
    const wfl_type *type;
    size_t size;
    bool has_map;
} wfl_object_head;

typedef struct wfl_message {
    wfl_sandbox *sandbox;
    wfl_payload payload;
    int count;      /* of values */
    bool may_grant; /* the right to edit a map, since it is of a call from the game */
} wfl_message;

/* Packs the values from position `first` to the top into an empty message. Errors call them by
 * `noun`: "argument" or "result". */
void wfl_pack(lua_State *L, wfl_side side, wfl_message *message, int first, const char *noun);

/* Pushes the message's values, empties it, and returns how many there were. It leaves a few slots
 * of the stack free. */
int wfl_unpack(lua_State *L, wfl_side side, wfl_message *message);

/* Lets go of the maps, and of the room if it is large. */
void wfl_empty_message(wfl_message *message);

/* wf.remove: each state has one value of this type. */
extern const wfl_type wfl_remove_type;

/* Adds `remove` to the module on top of the stack, and notes what unpacking needs from it. */
void wfl_open_marshalling(lua_State *L);

#endif
