/* The rows of a dump: one string for each row of tiles.
 *
 *     terrain   ppfw200p         a symbol for each cell
 *     layer     0 1.5 200*2      a number for each cell
 *     edges     ..a200.c         "." for none, else "a" to "g": the bits, from 1 to 7, of the
 *                                cell's sides clockwise from +x or +q (two on squares, three on
 *                                hexes)
 *     links     0,3>7,7=1.5      col,row>col,row=cost for each link that starts in the row
 *
 * A count may stand before any cell. Writers use one for four or more equal cells, on maps that are
 * too wide to read as a picture. Writers append to `out`. From readers, WF_INVALID comes with the
 * cursor's problem, and a failure may leave part of the row on the map. */
#ifndef WF_FORMATS_DUMP_ROWS_H
#define WF_FORMATS_DUMP_ROWS_H

#include "core/formats/cursor.h"
#include "core/formats/legend.h"

wf_status wf_write_terrain_row(const wf_map *map, const wf_legend *legend, int32_t y,
                               wf_bytes *out);
wf_status wf_read_terrain_row(wf_map *map, const wf_symbol_lookup *lookup, int32_t y,
                              wf_cursor *row);

/* The kinds of overlay, which are written and read alike. A `block` is one of the map's. */
typedef struct wf_overlay_codec {
    const char *name;
    const wf_overlays *(*overlays)(const wf_map *map);
    bool (*is_blank)(const wf_map *map, const void *block);
    wf_status (*write_row)(const wf_map *map, const void *block, int32_t y, wf_bytes *out);
    /* WF_TOO_LARGE past WF_MAX_OVERLAYS names. */
    wf_status (*read_row)(wf_map *map, wf_text name, int32_t y, wf_cursor *row);
} wf_overlay_codec;

/* For layers, edges and links. */
extern const wf_overlay_codec wf_overlay_codecs[3];

#endif
