#include "core/formats/dump_rows.h"

#include <string.h>

#include "core/formats/number.h"
#include "core/map/edges.h"
#include "core/map/layers.h"
#include "core/map/links.h"

enum {
    WIDEST_PICTURE = 128,
    SHORTEST_COUNTED = 4
};

static const char edge_symbols[] = ".abcdefg";

static wf_index row_start(const wf_map *map, int32_t y) {
    return wf_spot_index(&map->frame, (wf_spot){0, y});
}

static wf_status append_numeral(const wf_map *map, wf_bytes *out, wf_numeral numeral) {
    return wf_append(map->allocator, out, numeral.bytes, numeral.length);
}

static bool is_counted(const wf_map *map, int32_t count) {
    return map->frame.width > WIDEST_PICTURE && count >= SHORTEST_COUNTED;
}

static wf_status write_symbols(const wf_map *map, wf_text symbol, int32_t count, wf_bytes *out) {
    if (is_counted(map, count)) {
        WF_TRY(append_numeral(map, out, wf_write_integer(count)));
        count = 1;
    }
    for (; count > 0; count--) {
        WF_TRY(wf_append(map->allocator, out, symbol.bytes, symbol.length));
    }
    return WF_OK;
}

static wf_status check_room(const wf_map *map, wf_cursor *row, int32_t x, uint64_t count) {
    if (count == 0) {
        return wf_refuse(row, "a count is 0");
    }
    return count > (uint64_t)(map->frame.width - x) ? wf_refuse(row, "more cells than the width")
                                                    : WF_OK;
}

static wf_status check_end(const wf_map *map, wf_cursor *row, int32_t x) {
    return x < map->frame.width ? wf_refuse(row, "fewer cells than the width") : WF_OK;
}

/* Reads the count, if any, of the cells at `x`, and makes sure that a symbol follows. */
static wf_status read_count(const wf_map *map, wf_cursor *row, int32_t x, size_t symbol_size,
                            int32_t *out) {
    uint64_t count = 1;
    if (wf_is_digit(wf_peek(row)) && !wf_read_digits(row, WF_MAX_CELLS, &count)) {
        count = UINT64_MAX;
    }
    WF_TRY(check_room(map, row, x, count));
    *out = (int32_t)count;
    return row->text.length - row->at < symbol_size ? wf_refuse(row, "a symbol is cut off") : WF_OK;
}

wf_status wf_write_terrain_row(const wf_map *map, const wf_legend *legend, int32_t y,
                               wf_bytes *out) {
    const wf_terrain *row = map->terrain + row_start(map, y);
    for (int32_t x = 0, end = 0; x < map->frame.width; x = end) {
        while (end < map->frame.width && row[end] == row[x]) {
            end++;
        }
        wf_text symbol = {legend->symbols[row[x]].bytes, legend->symbol_size};
        WF_TRY(write_symbols(map, symbol, end - x, out));
    }
    return WF_OK;
}

wf_status wf_read_terrain_row(wf_map *map, const wf_symbol_lookup *lookup, int32_t y,
                              wf_cursor *row) {
    int32_t x = 0;
    for (int32_t count = 0; wf_peek(row) >= 0; x += count, row->at += lookup->symbol_size) {
        WF_TRY(read_count(map, row, x, lookup->symbol_size, &count));
        const uint32_t *code = wf_symbol_slot(lookup, row->text.bytes + row->at);
        if (!code || *code == 0) {
            return wf_refuse(row, "a symbol is not in the legend");
        }
        wf_map_put(map, row_start(map, y) + (wf_index)x, (uint32_t)count, (wf_terrain)(*code - 1));
    }
    return check_end(map, row, x);
}

static bool is_zero(const void *block, size_t size) {
    const char *bytes = block;
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static const wf_overlays *layers_of(const wf_map *map) {
    return &map->layers;
}

static bool is_blank_layer(const wf_map *map, const void *block) {
    return is_zero(block, wf_frame_size(&map->frame) * sizeof(double));
}

static wf_status write_numbers(const wf_map *map, double value, int32_t count, wf_bytes *out) {
    if (is_counted(map, count)) {
        WF_TRY(append_numeral(map, out, wf_write_integer(count)));
        WF_TRY(WF_PUSH(map->allocator, out, '*'));
        count = 1;
    }
    wf_numeral numeral = wf_write_number(value);
    numeral.bytes[numeral.length++] = ' ';
    for (; count > 0; count--) {
        WF_TRY(append_numeral(map, out, numeral));
    }
    return WF_OK;
}

static wf_status write_layer_row(const wf_map *map, const void *block, int32_t y, wf_bytes *out) {
    const double *row = (const double *)block + row_start(map, y);
    for (int32_t x = 0, end = 0; x < map->frame.width; x = end) {
        while (end < map->frame.width && row[end] == row[x]) {
            end++;
        }
        WF_TRY(write_numbers(map, row[x], end - x, out));
    }
    out->count--; /* the last space */
    return WF_OK;
}

/* Steps over spaces, and says whether anything follows. */
static bool next_word(wf_cursor *row) {
    while (wf_peek(row) == ' ') {
        row->at++;
    }
    return wf_peek(row) >= 0;
}

static bool ends_word(const wf_cursor *row) {
    return wf_peek(row) < 0 || wf_peek(row) == ' ';
}

static wf_status read_layer_row(wf_map *map, wf_text name, int32_t y, wf_cursor *row) {
    double *values = NULL;
    WF_TRY(wf_map_edit_layer(map, name, &values));
    values += row_start(map, y);
    int32_t x = 0;
    while (next_word(row)) {
        size_t start = row->at;
        uint64_t count = 1;
        if (!wf_read_digits(row, UINT32_MAX, &count) || !wf_accept(row, '*')) {
            row->at = start;
            count = 1;
        }
        double value = 0;
        if (!wf_read_number(row, &value) || !ends_word(row)) {
            return wf_refuse(row, "expected a number of at most 15 digits");
        }
        WF_TRY(check_room(map, row, x, count));
        for (; count > 0; count--) {
            values[x++] = value;
        }
    }
    return check_end(map, row, x);
}

static const wf_overlays *edges_of(const wf_map *map) {
    return &map->edges;
}

static bool is_blank_edges(const wf_map *map, const void *block) {
    return is_zero(block, wf_frame_size(&map->frame));
}

/* A cell's other sides belong to its neighbors. */
static unsigned own_sides(wf_grid grid, unsigned directions) {
    return grid == WF_HEX ? directions & 7 : (directions & 1) | (directions >> 1 & 2);
}

static wf_status write_edge_row(const wf_map *map, const void *block, int32_t y, wf_bytes *out) {
    const uint8_t *row = (const uint8_t *)block + row_start(map, y);
    for (int32_t x = 0, end = 0; x < map->frame.width; x = end) {
        unsigned sides = own_sides(map->frame.grid, row[x]);
        while (end < map->frame.width && own_sides(map->frame.grid, row[end]) == sides) {
            end++;
        }
        WF_TRY(write_symbols(map, (wf_text){&edge_symbols[sides], 1}, end - x, out));
    }
    return WF_OK;
}

static wf_status set_sides(wf_map *map, wf_text name, wf_spot spot, unsigned sides) {
    const wf_frame *frame = &map->frame;
    for (int side = 0; sides >> side; side++) {
        if (sides >> side & 1) {
            wf_index other = wf_frame_step(frame, spot, side * wf_side_stride(frame->grid));
            WF_TRY(other == WF_NOWHERE
                       ? WF_INVALID
                       : wf_map_set_edge(map, name, wf_spot_index(frame, spot), other, true));
        }
    }
    return WF_OK;
}

static wf_status read_edge_row(wf_map *map, wf_text name, int32_t y, wf_cursor *row) {
    int32_t x = 0;
    for (int32_t count = 0; wf_peek(row) >= 0; x += count, row->at++) {
        WF_TRY(read_count(map, row, x, 1, &count));
        const char *symbol = memchr(edge_symbols, wf_peek(row), map->frame.grid == WF_HEX ? 8 : 4);
        if (!symbol) {
            return wf_refuse(row, "a symbol names no sides");
        }
        unsigned sides = (unsigned)(symbol - edge_symbols);
        for (int32_t i = 0; sides != 0 && i < count; i++) {
            wf_status status = set_sides(map, name, (wf_spot){x + i, y}, sides);
            WF_TRY(status == WF_INVALID ? wf_refuse(row, "an edge leads off the map") : status);
        }
    }
    return check_end(map, row, x);
}

static const wf_overlays *links_of(const wf_map *map) {
    return &map->links;
}

static bool is_blank_links(const wf_map *map, const void *block) {
    (void)map;
    return ((const wf_links *)block)->count == 0;
}

/* The number with the fewest decimals that rounds to the cost. Seven always do. */
static double shortest_points(wf_cost cost) {
    double scale = 1;
    while (wf_cost_from(round(wf_cost_points(cost) * scale) / scale) != cost) {
        scale *= 10;
    }
    return round(wf_cost_points(cost) * scale) / scale;
}

static wf_status write_tile(const wf_map *map, wf_index index, char mark, wf_bytes *out) {
    wf_tile tile = wf_spot_tile(&map->frame, wf_index_spot(&map->frame, index));
    WF_TRY(append_numeral(map, out, wf_write_integer(tile.col)));
    WF_TRY(WF_PUSH(map->allocator, out, ','));
    WF_TRY(append_numeral(map, out, wf_write_integer(tile.row)));
    return WF_PUSH(map->allocator, out, mark);
}

static wf_status write_link(const wf_map *map, const wf_link *link, bool first, wf_bytes *out) {
    WF_TRY(wf_append(map->allocator, out, " ", !first));
    WF_TRY(write_tile(map, link->here, '>', out));
    WF_TRY(write_tile(map, link->there, '=', out));
    return append_numeral(map, out, wf_write_number(shortest_points(wf_paid(link->cost))));
}

static wf_status write_link_row(const wf_map *map, const void *block, int32_t y, wf_bytes *out) {
    size_t start = out->count;
    for (wf_index here = row_start(map, y); here < row_start(map, y + 1); here++) {
        size_t count = 0;
        const wf_link *links = wf_links_at(block, WF_LEAVING, here, &count);
        for (size_t i = 0; i < count; i++) {
            WF_TRY(write_link(map, &links[i], out->count == start, out));
        }
    }
    return WF_OK;
}

/* Reads "col,row" and the mark after it. A tile off the map is WF_NOWHERE. */
static bool read_tile(const wf_frame *frame, wf_cursor *row, char mark, wf_index *out) {
    int64_t x = 0;
    int64_t y = 0;
    if (!wf_read_integer(row, &x) || !wf_accept(row, ',') || !wf_read_integer(row, &y)) {
        return false;
    }
    bool inside = x >= frame->origin.col && x < frame->origin.col + frame->width &&
                  y >= frame->origin.row && y < frame->origin.row + frame->height;
    *out = inside ? wf_tile_index(frame, (wf_tile){(int32_t)x, (int32_t)y}) : WF_NOWHERE;
    return wf_accept(row, mark);
}

static wf_status read_link_row(wf_map *map, wf_text name, int32_t y, wf_cursor *row) {
    while (next_word(row)) {
        wf_index from = WF_NOWHERE;
        wf_index to = WF_NOWHERE;
        double points = 0;
        if (!read_tile(&map->frame, row, '>', &from) || !read_tile(&map->frame, row, '=', &to) ||
            !wf_read_number(row, &points) || !ends_word(row)) {
            return wf_refuse(row, "expected col,row>col,row=cost");
        }
        if (from < row_start(map, y) || from >= row_start(map, y + 1)) {
            return wf_refuse(row, "a link does not start in this row");
        }
        if (to == WF_NOWHERE || to == from) {
            return wf_refuse(row, "a link must end on another cell of the map");
        }
        wf_cost cost = wf_step_cost_from(points);
        if (cost == 0) {
            return wf_refuse(row, "expected a cost from 0.001 to 10000, or 0");
        }
        WF_TRY(wf_map_set_link(map, name, from, to, cost));
    }
    return WF_OK;
}

const wf_overlay_codec wf_overlay_codecs[3] = {
    {"layers", layers_of, is_blank_layer, write_layer_row, read_layer_row},
    {"edges", edges_of, is_blank_edges, write_edge_row, read_edge_row},
    {"links", links_of, is_blank_links, write_link_row, read_link_row},
};
