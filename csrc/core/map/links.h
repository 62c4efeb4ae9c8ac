/* Links: named one-way steps between any two cells, such as stairs and portals. */
#ifndef WF_MAP_LINKS_H
#define WF_MAP_LINKS_H

#include "core/base/cost.h"
#include "core/map/map.h"

/* A link as seen from one of its ends. */
typedef struct wf_link {
    wf_index here, there;
    wf_cost cost;
} wf_link;

typedef enum wf_link_end {
    WF_LEAVING, /* `here` is where the link starts */
    WF_ARRIVING /* `here` is where it ends */
} wf_link_end;

/* Links are kept in sorted buckets, each for this many values of `here`, so that an edit moves few
 * of them. */
#define WF_LINK_BUCKET_SPAN 256

/* In order of `here`, then `there`. */
typedef WF_VECTOR(wf_link) wf_link_bucket;

/* All links of one name. */
typedef struct wf_links {
    size_t count;
    wf_cost least; /* none costs less */
    size_t bucket_count;
    wf_link_bucket buckets[][2]; /* by here / WF_LINK_BUCKET_SPAN, then wf_link_end */
} wf_links;

/* May be NULL if there is no link of this name. */
static inline const wf_links *wf_map_links(const wf_map *map, wf_text name) {
    return wf_overlay_find(&map->links, name);
}

/* The `count` links with that end at `here`, in order of `there`. Valid until the next edit. */
const wf_link *wf_links_at(const wf_links *links, wf_link_end end, wf_index here, size_t *count);

/* The first of them whose `there` is not below `least`, or NULL. */
const wf_link *wf_links_find(const wf_links *links, wf_link_end end, wf_index here, wf_index least);

/* The cost of a link, or 0 if there is none. */
wf_cost wf_map_link_cost(const wf_map *map, wf_text name, wf_index from, wf_index to);

/* Adds a link or changes its cost; a cost of 0 removes it. WF_TOO_LARGE past WF_MAX_OVERLAYS
 * names. */
wf_status wf_map_set_link(wf_map *map, wf_text name, wf_index from, wf_index to, wf_cost cost);

/* Sets each of the links of another map with the same frame. A failure may leave some set. */
wf_status wf_map_add_links(wf_map *map, wf_text name, const wf_links *links);

#endif
