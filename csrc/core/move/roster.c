#include "core/move/roster.h"

#include <string.h>

wf_roster wf_roster_plan(wf_sheet *sheet, const wf_frame *frame, size_t header_bytes) {
    wf_roster plan = {.frame = *frame};
    wf_sheet_sort(sheet);
    for (size_t i = 0; i < sheet->used; i++) {
        uint64_t settled = sheet->pages.items[i]->settled;
        plan.count += wf_count_bits(settled);
        plan.roll_count += settled != 0;
    }
    wf_roster_place_rolls(&plan, header_bytes);
    return plan;
}

void wf_roster_place_rolls(wf_roster *plan, size_t header_bytes) {
    wf_roster_extend(plan, 1, header_bytes);
    plan->rolls_at = wf_roster_extend(plan, plan->roll_count, sizeof(wf_roll));
}

size_t wf_roster_extend(wf_roster *plan, size_t count, size_t size) {
    size_t at = plan->bytes;
    /* Where sizes have 32 bits, a block that is too large stays too large to allocate. */
    uint64_t bytes = at + ((uint64_t)count * size + 7) / 8 * 8;
    plan->bytes = (size_t)WF_MIN(bytes, (uint64_t)SIZE_MAX);
    return at;
}

void wf_roster_fill(wf_roster *roster, const wf_sheet *sheet) {
    wf_roll *roll = wf_roster_array(roster, roster->rolls_at);
    uint32_t before = 0;
    for (size_t i = 0; i < sheet->used; i++) {
        const wf_page *page = sheet->pages.items[i];
        if (page->settled) {
            *roll++ = (wf_roll){page->settled, page->number, before};
            before += wf_count_bits(page->settled);
        }
    }
}

void wf_roster_copy(wf_roster *roster, size_t at, const void *items, size_t bytes) {
    if (bytes > 0) {
        memcpy(wf_roster_array(roster, at), items, bytes);
    }
}

/* The position of the first roll that does not lie before the page of `index`. */
static uint32_t find_roll(const wf_roster *roster, wf_index index) {
    const wf_roll *rolls = wf_roster_rolls(roster);
    uint32_t low = 0;
    for (uint32_t span = roster->roll_count; span > 0; span /= 2) {
        low += rolls[low + span / 2].number < index / WF_PAGE_SIZE ? (span + 1) / 2 : 0;
    }
    return low;
}

uint32_t wf_roster_find(const wf_roster *roster, wf_index index) {
    uint32_t at = find_roll(roster, index);
    const wf_roll *roll = wf_roster_rolls(roster) + at;
    uint64_t bit = wf_page_bit(index);
    if (at == roster->roll_count || roll->number != index / WF_PAGE_SIZE ||
        !(roll->members & bit)) {
        return WF_NOWHERE;
    }
    return roll->before + wf_count_bits(roll->members & (bit - 1));
}

wf_index wf_roster_next(const wf_roster *roster, wf_index index) {
    for (uint32_t at = find_roll(roster, index); at < roster->roll_count; at++) {
        const wf_roll *roll = wf_roster_rolls(roster) + at;
        uint64_t passed = roll->number == index / WF_PAGE_SIZE ? wf_page_bit(index) - 1 : 0;
        if (roll->members & ~passed) {
            return roll->number * WF_PAGE_SIZE + (wf_index)wf_lowest_bit(roll->members & ~passed);
        }
    }
    return WF_NOWHERE;
}
