/* Layer, and the methods of Map for layers, edges and links. */
#ifndef WF_BIND_OVERLAYS_H
#define WF_BIND_OVERLAYS_H

#include "bind/type.h"

/* A Layer is tied to its map, and its userdata is its name. */
typedef struct wfl_layer {
    size_t length;
    char name[];
} wfl_layer;

extern const wfl_type wfl_layer_type;

static inline wf_text wfl_layer_name(const wfl_layer *layer) {
    return (wf_text){layer->name, layer->length};
}

#endif
