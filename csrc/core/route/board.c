#include "core/route/board.h"

bool wf_board_suits(const wf_ground *ground) {
    const wf_frame *frame = &ground->map->frame;
    return wf_ground_is_octile(ground) && frame->offset == WF_NO_OFFSET &&
           !wf_frame_has_seam(frame);
}

wf_board *wf_board_new(wf_allocator *allocator, const wf_ground *ground) {
    int32_t width = ground->map->frame.width;
    int32_t height = ground->map->frame.height;
    /* Flags reach a line and a cell beyond either end, and reads a word. */
    int32_t margin = WF_MAX(width, height) + 128;
    int32_t last = margin + width * height - 1;
    size_t span = (size_t)last + (size_t)margin;
    wf_board *board = wf_alloc_zeroed(allocator, 1, sizeof *board + span + span / 8 * 8);
    if (!board) {
        return NULL;
    }
    board->around = board->bytes + margin;
    const int32_t layouts[4][3] = {
        {margin, 1, width}, {margin, height, 1}, {last, -1, -width}, {last, -height, -1}};
    for (size_t i = 0; i < 4; i++) {
        uint8_t *bits = board->bytes + span + 2 * i * (span / 8);
        board->rails[i] =
            (wf_rail){bits, bits + span / 8, layouts[i][0], layouts[i][1], layouts[i][2]};
    }
    return board;
}

void wf_board_free(wf_board *board) {
    if (board) {
        wf_free(board->patches.items);
        wf_free(board);
    }
}

static void put_bit(uint8_t *bits, uint32_t bit, bool value) {
    bits[bit / 8] = (uint8_t)((bits[bit / 8] & ~(1U << bit % 8)) | (unsigned)value << bit % 8);
}

/* No run enters an impassable cell, so what it holds does not matter. */
static void build_cell(wf_board *board, const wf_ground *ground, wf_spot spot) {
    wf_index index = wf_spot_index(&ground->map->frame, spot);
    if (wf_ground_price(ground, index) == 0) {
        return;
    }
    wf_index next[WF_MAX_DIRECTIONS];
    unsigned open = wf_ground_look(ground, WF_EIGHT_WAYS, index, next);
    bool was_blank = board->around[index] == 0xFF || spot.y >= board->rows_built;
    board->around[index] = (uint8_t)open;
    for (int way = 0; way < WF_MAX_DIRECTIONS && !(was_blank && open == 0xFF); way += 2) {
        const wf_rail *rail = &board->rails[way / 2];
        unsigned steps = ground->onward[way][open];
        put_bit(rail->stops, wf_rail_bit(rail, spot), steps != 1U << way);
        put_bit(rail->turns, wf_rail_bit(rail, spot), (steps & ~(1U << way)) != 0);
    }
}

void wf_board_build(wf_board *board, const wf_ground *ground, int64_t rows) {
    const wf_frame *frame = &ground->map->frame;
    for (; rows > 0 && board->rows_built < frame->height; rows--, board->rows_built++) {
        for (int32_t x = 0; x < frame->width; x++) {
            build_cell(board, ground, (wf_spot){x, board->rows_built});
        }
    }
}

void wf_board_note_edit(wf_board *board, const wf_ground *ground, wf_index index) {
    const wf_frame *frame = &ground->map->frame;
    wf_spot spot = wf_index_spot(frame, index);
    for (int32_t y = WF_MAX(spot.y - 1, 0); y <= spot.y + 1 && y < board->rows_built; y++) {
        for (int32_t x = WF_MAX(spot.x - 1, 0); x <= spot.x + 1 && x < frame->width; x++) {
            build_cell(board, ground, (wf_spot){x, y});
        }
    }
}

/* Keeps two bytes for wf_board_unflag, and then ands and ors them with two masks. */
static wf_patch *patch(wf_patch *log, uint8_t *at, unsigned keep, unsigned set) {
    *log = (wf_patch){at, {at[0], at[1]}};
    unsigned both = ((at[0] | (unsigned)at[1] << 8) & keep) | set;
    at[0] = (uint8_t)both;
    at[1] = (uint8_t)(both >> 8);
    return log + 1;
}

wf_status wf_board_flag(wf_allocator *allocator, wf_board *board, const wf_frame *frame,
                        wf_spot spot, int32_t radius) {
    const size_t most_patches = (size_t)3 * (2 + 2 * 4);
    WF_TRY(WF_RESERVE(allocator, &board->patches, board->patches.count + most_patches));
    wf_patch *log = board->patches.items + board->patches.count;
    unsigned cells = radius ? 7 : 1;
    for (int32_t line = -radius; line <= radius; line++) {
        uint8_t *around = board->around + ((spot.y + line) * frame->width + spot.x);
        log = patch(log, around, radius ? 0 : 0xFF00, 0);
        log = patch(log, around - radius, 0xFF00, 0);
        for (int i = 0; i < 4; i++) {
            const wf_rail *rail = &board->rails[i];
            int32_t length = i & 1 ? frame->height : frame->width;
            uint32_t bit = wf_rail_bit(rail, spot) + (uint32_t)(line * length - radius);
            log = patch(log, rail->stops + bit / 8, 0xFFFF, cells << bit % 8);
            log = patch(log, rail->turns + bit / 8, 0xFFFF, cells << bit % 8);
        }
    }
    board->patches.count = (size_t)(log - board->patches.items);
    return WF_OK;
}

void wf_board_unflag(wf_board *board) {
    for (size_t i = board->patches.count; i-- > 0;) {
        wf_patch old = board->patches.items[i];
        old.at[0] = old.bytes[0];
        old.at[1] = old.bytes[1];
    }
    board->patches.count = 0;
}
