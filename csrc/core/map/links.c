#include "core/map/links.h"

#include <string.h>

/* The position of the first link that does not come before (here, there). */
static size_t position_of(const wf_link_bucket *bucket, wf_index here, wf_index there) {
    size_t low = 0;
    size_t high = bucket->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const wf_link *link = &bucket->items[middle];
        if (link->here < here || (link->here == here && link->there < there)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const wf_link *wf_links_at(const wf_links *links, wf_link_end end, wf_index here, size_t *count) {
    const wf_link_bucket *bucket = &links->buckets[here / WF_LINK_BUCKET_SPAN][end];
    size_t first = position_of(bucket, here, 0);
    *count = position_of(bucket, here + 1, 0) - first;
    return *count ? bucket->items + first : NULL;
}

const wf_link *wf_links_find(const wf_links *links, wf_link_end end, wf_index here,
                             wf_index least) {
    const wf_link_bucket *bucket = &links->buckets[here / WF_LINK_BUCKET_SPAN][end];
    size_t at = position_of(bucket, here, least);
    return at < bucket->count && bucket->items[at].here == here ? &bucket->items[at] : NULL;
}

wf_cost wf_map_link_cost(const wf_map *map, wf_text name, wf_index from, wf_index to) {
    const wf_links *links = wf_map_links(map, name);
    const wf_link *link = links ? wf_links_find(links, WF_LEAVING, from, to) : NULL;
    return link && link->there == to ? link->cost : 0;
}

/* Takes out the old link if there was one, and puts in the new unless its cost is 0. */
static void replace_link(wf_link_bucket *bucket, wf_link link, bool existed) {
    size_t at = position_of(bucket, link.here, link.there);
    size_t tail = bucket->count - at - existed;
    bool exists = link.cost != 0;
    if (exists != existed) {
        memmove(bucket->items + at + exists, bucket->items + at + existed, tail * sizeof link);
    }
    if (exists) {
        bucket->items[at] = link;
    }
    bucket->count = at + exists + tail;
}

static void release(void *block) {
    wf_links *links = block;
    for (size_t i = 0; i < links->bucket_count; i++) {
        wf_free(links->buckets[i][WF_LEAVING].items);
        wf_free(links->buckets[i][WF_ARRIVING].items);
    }
}

wf_status wf_map_set_link(wf_map *map, wf_text name, wf_index from, wf_index to, wf_cost cost) {
    wf_cost old = wf_map_link_cost(map, name, from, to);
    if (old == cost) {
        return WF_OK;
    }
    size_t bucket_count = wf_frame_size(&map->frame) / WF_LINK_BUCKET_SPAN + 1;
    size_t size = sizeof(wf_links) + bucket_count * 2 * sizeof(wf_link_bucket);
    uint32_t id = 0;
    map->links.release = release;
    WF_TRY(wf_map_open_overlay(map, &map->links, name, size, &id));
    wf_links *links = map->links.blocks.items[id - 1];
    links->bucket_count = bucket_count;

    wf_link_bucket *leaving = &links->buckets[from / WF_LINK_BUCKET_SPAN][WF_LEAVING];
    wf_link_bucket *arriving = &links->buckets[to / WF_LINK_BUCKET_SPAN][WF_ARRIVING];
    if (old == 0) {
        WF_TRY(WF_RESERVE(&map->storage, leaving, leaving->count + 1));
        WF_TRY(WF_RESERVE(&map->storage, arriving, arriving->count + 1));
    }
    WF_TRY(wf_map_log(map, (wf_undo_entry){WF_UNDO_LINK, id, from, to, {.cost = old}}));
    replace_link(leaving, (wf_link){from, to, cost}, old != 0);
    replace_link(arriving, (wf_link){to, from, cost}, old != 0);
    links->count = links->count + (cost != 0) - (old != 0);
    if (cost != 0 && (links->least == 0 || cost < links->least)) {
        links->least = cost;
    }
    wf_overlay_state *state = wf_overlay_at(&map->links, id);
    state->members = links->count;
    wf_journal_add(state->journal, from);
    wf_journal_add(state->journal, to);
    map->edits++;
    return WF_OK;
}

wf_status wf_map_add_links(wf_map *map, wf_text name, const wf_links *links) {
    for (size_t n = 0; n < links->bucket_count; n++) {
        const wf_link_bucket *bucket = &links->buckets[n][WF_LEAVING];
        for (size_t i = 0; i < bucket->count; i++) {
            wf_link link = bucket->items[i];
            WF_TRY(wf_map_set_link(map, name, link.here, link.there, link.cost));
        }
    }
    return WF_OK;
}
