#include "core/crowd/tick.h"

#include <stdlib.h>

#include "core/base/random.h"
#include "core/crowd/corridor.h"

/* PIBT can go round in circles where there is little room, so a unit with more setbacks than this
 * takes a random step in one tick of so many. In small random mazes that are a third full, that
 * lets 94 crowds of 100 arrive where 51 did, and it slows no benchmark by as much as 1%. */
enum {
    MOST_PATIENT = 16,
    RANDOM_STEP_ODDS = 6
};

/* The stalls after which the first unit gives up its turn. A swap in a corridor takes some. */
enum {
    MOST_STALLS = 32
};

/* Weighing a choice takes about as long as expanding so many cells. */
enum {
    WORK_OF_CHOICE = 8
};

/* A cell that a unit could be on next. The first three fields order its choices, lowest first. */
typedef struct choice {
    wf_cost total;
    uint32_t hindrance, lot;
    wf_index to;
    int rank; /* WF_LINKED for staying, too */
    bool nearer;
} choice;

/* A unit that is choosing, or waits for the one that it pushes. Chains of pushes can be as long as
 * the crowd, so they are kept off the C stack. */
typedef struct chooser {
    wf_unit *unit;
    wf_unit *partner;         /* to pull along, if it gets its first choice */
    size_t first, tried, end; /* in `choices` */
    bool at_random;
    bool in_file; /* it takes only steps that lead nearer */
} chooser;

/* A unit that is off its goals. */
typedef struct traveler {
    wf_unit *unit;
    wf_cost remaining;
} traveler;

struct wf_tick {
    wf_guide guide;
    WF_VECTOR(traveler) order;
    size_t ranked, planned; /* how many of them */
    WF_VECTOR(chooser) choosers;
    WF_VECTOR(choice) choices;
};

static void release(void *part) {
    wf_tick *self = part;
    wf_free(self->order.items);
    wf_free(self->choosers.items);
    wf_free(self->choices.items);
}

static const wf_part tick_part = {sizeof(wf_tick), release};

/* A traveler for which its group has no goal left. It yields to all others and moves in file, or it
 * would never stop jostling. */
static bool is_surplus(const wf_unit *unit) {
    return !unit->arrived && unit->group->full && unit->group->members > 1;
}

static bool is_claimed(const wf_crowd *crowd, wf_index index) {
    uint32_t number = wf_crowd_cell_at(crowd, index)->claimant;
    return number != WF_NOBODY && wf_crowd_unit(crowd, number)->next == index;
}

static void claim(wf_crowd *crowd, wf_unit *unit, wf_index index, bool nearer) {
    wf_crowd_cell *cell = wf_pages_write(&crowd->cells, index);
    cell->claimant = (uint32_t)(unit - crowd->units.items) + 1;
    unit->next = index;
    unit->gains = nearer;
}

static bool is_moving(const wf_crowd *crowd, wf_index from, wf_index to) {
    const wf_unit *unit = from == WF_NOWHERE || to == WF_NOWHERE ? NULL : wf_occupant(crowd, from);
    return unit && unit->next == to;
}

/* Whether a unit stands in the way of a slide between two cells. */
static bool blocks_slide(const wf_crowd *crowd, wf_index from, wf_index to) {
    const wf_mover *mover = crowd->query->mover;
    for (size_t n = 0; n < mover->rules.leaps.count; n++) {
        const wf_leap *leap = &mover->rules.leaps.items[n];
        bool leads_there =
            leap->slide > 1 && wf_index_beside(&mover->map->frame, from, leap->by) == to;
        for (int32_t parts = 1; leads_there && parts < leap->slide; parts++) {
            wf_index passed = wf_slide_cell(mover, from, leap, parts);
            if (passed != WF_NOWHERE && passed != from && wf_occupant(crowd, passed)) {
                return true;
            }
        }
    }
    return false;
}

/* The direction of a step, or of a leap to a neighbor; else WF_LINKED. */
static int direction_of(const wf_mover *mover, wf_index from, wf_index to, int rank) {
    const wf_frame *frame = &mover->map->frame;
    for (int direction = 0; rank == WF_LEAPING && direction < wf_direction_count(frame->grid);
         direction++) {
        if (wf_frame_step(frame, wf_index_spot(frame, from), direction) == to) {
            return direction;
        }
    }
    return rank < WF_LEAPING ? mover->directions[rank] : WF_LINKED;
}

/* Whether a move meets one that has been chosen: at its end, head on, or across a diagonal. Nor may
 * a slide pass a unit. */
static bool collides(const wf_crowd *crowd, wf_index from, wf_index to, int rank) {
    const wf_mover *mover = crowd->query->mover;
    const wf_frame *frame = &mover->map->frame;
    if (is_claimed(crowd, to) || (to != from && is_moving(crowd, to, from)) ||
        (rank == WF_LEAPING && blocks_slide(crowd, from, to))) {
        return true;
    }
    int direction = direction_of(mover, from, to, rank);
    if (!wf_goes_diagonally(mover, direction)) {
        return false;
    }
    wf_spot spot = wf_index_spot(frame, from);
    wf_index left = wf_frame_step(frame, spot, direction - 1);
    wf_index right = wf_frame_step(frame, spot, (direction + 1) % 8);
    return is_moving(crowd, left, right) || is_moving(crowd, right, left);
}

/* No two are left equal, since qsort may put those either way. */
static int compare_choices(const void *a, const void *b) {
    const choice *left = a;
    const choice *right = b;
    if (left->total != right->total) {
        return WF_ORDER(left->total, right->total);
    }
    if (left->hindrance != right->hindrance) {
        return WF_ORDER(left->hindrance, right->hindrance);
    }
    if (left->lot != right->lot) {
        return WF_ORDER(left->lot, right->lot);
    }
    return left->to != right->to ? WF_ORDER(left->to, right->to)
                                 : WF_ORDER(left->rank, right->rank);
}

static uint32_t draw_lot(const wf_crowd *crowd, const wf_unit *unit, wf_index index) {
    return (uint32_t)(wf_hash(wf_hash(crowd->ticks, unit->serial), index) >> 32);
}

static void add_choice(wf_tick *self, const chooser *top, choice added) {
    wf_crowd *crowd = self->guide.crowd;
    added.lot = draw_lot(crowd, top->unit, added.to);
    added.total = top->at_random ? 0 : added.total;
    wf_guide_note(&self->guide, WF_PUSH(crowd->workspace.allocator, &self->choices, added));
}

/* Among equal choices a unit avoids the cells that lead its neighbors nearer (Okumura and Nagai,
 * "Lightweight and effective preference construction in PIBT", 2025). */
static void count_hindrance(wf_tick *self, const wf_unit *unit, choice *choices, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const wf_unit *other = wf_occupant(self->guide.crowd, choices[i].to);
        if (!other || other == unit || other->arrived || choices[i].rank >= WF_LEAPING) {
            continue;
        }
        wf_cost own = wf_remaining(&self->guide, other, other->at);
        for (size_t n = 0; n < count && own != WF_UNREACHED; n++) {
            choices[n].hindrance += wf_remaining(&self->guide, other, choices[n].to) < own;
        }
    }
}

/* Lists a unit's choices. A step counts what it costs and what then remains, and waiting costs as
 * much as the best step, so a unit waits rather than take a much dearer way. */
static void list_choices(wf_tick *self, const chooser *top) {
    wf_guide *guide = &self->guide;
    const wf_unit *unit = top->unit;
    wf_cost own = wf_remaining(guide, unit, unit->at);
    wf_cost best = WF_UNREACHED;
    wf_cost waiting = -1;
    wf_arcs arcs = wf_arcs_of(guide->crowd->query->mover, unit->at, WF_LEAVING);
    for (wf_arc arc; wf_next_move(guide, &arcs, &arc);) {
        wf_cost beyond = wf_remaining(guide, unit, arc.there);
        /* No push may strand it. */
        if (beyond == WF_UNREACHED ? own == WF_UNREACHED : beyond < own || !top->in_file) {
            add_choice(self, top,
                       (choice){beyond + arc.cost, .to = arc.there, arc.rank, beyond < own});
        }
        if (beyond + arc.cost < best && !unit->arrived) {
            best = beyond + arc.cost;
            waiting = best + arc.cost;
        }
    }
    add_choice(self, top, (choice){waiting, .to = unit->at, WF_LINKED, false});
}

static void reverse_choices(choice *choices, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        choice last = choices[count - 1 - i];
        choices[count - 1 - i] = choices[i];
        choices[i] = last;
    }
}

/* Has a unit choose next. If it must swap with another, it tries its worst choices first. */
static void start_choosing(wf_tick *self, wf_unit *unit, bool in_file) {
    wf_guide *guide = &self->guide;
    chooser top = {unit, .first = self->choices.count, .tried = self->choices.count};
    top.at_random = unit->setbacks > MOST_PATIENT && !unit->group->idle && !is_surplus(unit) &&
                    draw_lot(guide->crowd, unit, WF_NOWHERE) % RANDOM_STEP_ODDS == 0;
    top.in_file = in_file && !top.at_random;
    list_choices(self, &top);
    if (guide->status != WF_OK) {
        return;
    }
    top.end = self->choices.count;
    choice *choices = self->choices.items + top.first;
    size_t count = top.end - top.first;
    guide->crowd->workspace.work += WORK_OF_CHOICE * count;
    if (!top.at_random) {
        count_hindrance(self, unit, choices, count);
    }
    qsort(choices, count, sizeof *choices, compare_choices);
    if (!top.at_random && choices[0].to != unit->at) {
        top.partner = wf_swap_partner(guide, unit, choices[0].to);
    }
    reverse_choices(choices, top.partner ? count : 0);
    wf_guide_note(guide, WF_PUSH(guide->crowd->workspace.allocator, &self->choosers, top));
}

static void pull_partner(wf_tick *self, const chooser *puller) {
    wf_crowd *crowd = self->guide.crowd;
    wf_unit *partner = puller->partner;
    if (!partner || partner->next != WF_NOWHERE || puller->tried != puller->first + 1) {
        return;
    }
    wf_arcs arcs = wf_arcs_of(crowd->query->mover, partner->at, WF_LEAVING);
    for (wf_arc arc; wf_next_move(&self->guide, &arcs, &arc);) {
        if (arc.there == puller->unit->at && !collides(crowd, partner->at, arc.there, arc.rank)) {
            claim(crowd, partner, arc.there, true);
        }
    }
}

/* Tries the next choice of the last chooser. True if that ends the chain with a move. */
static bool try_choice(wf_tick *self) {
    wf_crowd *crowd = self->guide.crowd;
    chooser *top = &self->choosers.items[self->choosers.count - 1];
    wf_unit *unit = top->unit;
    if (top->tried == top->end) {
        claim(crowd, unit, unit->at, false); /* which takes the cell back from its pusher */
        self->choices.count = top->first;
        self->choosers.count--;
        return false;
    }
    choice tried = self->choices.items[top->tried++];
    wf_unit *occupant = wf_occupant(crowd, tried.to);
    bool yields = unit->group->idle && occupant && occupant != unit && occupant->arrived &&
                  wf_is_goal(unit->group, tried.to);
    if (yields || collides(crowd, unit->at, tried.to, tried.rank)) {
        return false;
    }
    claim(crowd, unit, tried.to, tried.nearer);
    if (!occupant || occupant->next != WF_NOWHERE) {
        return true;
    }
    /* Pushing back a unit with the same goals gains nothing, unless that is to make way. */
    bool advances = self->choosers.count == 1 ? !top->partner && !top->at_random : top->in_file;
    start_choosing(self, occupant, advances && occupant->group == unit->group);
    return false;
}

static void plan_unit(wf_tick *self, wf_unit *unit) {
    self->choosers.count = self->choices.count = 0;
    start_choosing(self, unit, is_surplus(unit));
    while (self->guide.status == WF_OK && self->choosers.count > 0 && !try_choice(self)) {
    }
    while (self->choosers.count > 0) {
        pull_partner(self, &self->choosers.items[--self->choosers.count]);
    }
}

static int compare_priorities(const wf_priority *a, const wf_priority *b) {
    if (a->yields != b->yields) {
        return WF_ORDER(a->yields, b->yields);
    }
    if (a->ticks != b->ticks) {
        return WF_ORDER(b->ticks, a->ticks);
    }
    return a->trip != b->trip ? WF_ORDER(b->trip, a->trip) : WF_ORDER(a->serial, b->serial);
}

/* A group has the priority of its first unit, and within it those in front choose first. */
static int compare_travelers(const void *a, const void *b) {
    const traveler *left = a;
    const traveler *right = b;
    if (left->unit->group != right->unit->group) {
        return compare_priorities(&left->unit->group->priority, &right->unit->group->priority);
    }
    return left->remaining != right->remaining ? WF_ORDER(left->remaining, right->remaining)
                                               : WF_ORDER(left->unit->serial, right->unit->serial);
}

static wf_cost trip_of(traveler entry) {
    return entry.unit->ticks == 0 ? entry.remaining : entry.unit->trip;
}

static void rank_traveler(wf_tick *self, traveler *entry) {
    const wf_unit *unit = entry->unit;
    wf_group *group = unit->group;
    entry->remaining = wf_remaining(&self->guide, unit, unit->at);
    wf_priority own = {group->idle || is_surplus(unit), unit->ticks, trip_of(*entry), unit->serial};
    if (group->busy != self->guide.crowd->attempts ||
        compare_priorities(&own, &group->priority) < 0) {
        group->priority = own;
    }
    group->busy = self->guide.crowd->attempts;
}

wf_status wf_tick_start(wf_crowd *crowd, wf_tick **out) {
    wf_tick *self = *out = wf_workspace_part(&crowd->workspace, &tick_part);
    WF_TRY(self ? WF_RESERVE(crowd->workspace.allocator, &self->order, crowd->units.count)
                : WF_NO_MEMORY);
    WF_TRY(wf_query_begin(crowd->query));
    self->order.count = self->ranked = self->planned = 0;
    crowd->attempts++;
    crowd->workspace.work += crowd->units.count;
    for (size_t i = 0; i < crowd->units.count; i++) {
        wf_unit *unit = &crowd->units.items[i];
        unit->next = WF_NOWHERE;
        if (unit->group && !unit->arrived) {
            self->order.items[self->order.count++] = (traveler){unit, 0};
        }
    }
    return wf_guide_start(&self->guide, crowd);
}

wf_status wf_tick_step(wf_tick *self) {
    wf_allocator *allocator = self->guide.crowd->workspace.allocator;
    uint64_t failures = allocator->failures;
    if (self->ranked < self->order.count) {
        rank_traveler(self, &self->order.items[self->ranked++]);
        if (self->ranked == self->order.count) {
            qsort(self->order.items, self->order.count, sizeof(traveler), compare_travelers);
        }
    } else if (self->planned < self->order.count) {
        traveler entry = self->order.items[self->planned++];
        /* One that has no way to go must not claim its cell, so that it can still be pushed. */
        bool lost = entry.remaining == WF_UNREACHED &&
                    wf_stands(self->guide.crowd->query->mover, entry.unit->at);
        if (entry.unit->next == WF_NOWHERE && !lost) {
            plan_unit(self, entry.unit);
        }
    } else {
        return WF_NO_ANSWER;
    }
    wf_guide_note(&self->guide, allocator->failures == failures ? WF_OK : WF_NO_MEMORY);
    return self->guide.status;
}

/* The first unit to choose that has somewhere to go, or NULL. */
static const wf_unit *first_traveler(const wf_tick *self) {
    for (size_t i = 0; i < self->order.count; i++) {
        traveler entry = self->order.items[i];
        if (entry.remaining != WF_UNREACHED && !entry.unit->group->priority.yields) {
            return entry.unit;
        }
    }
    return NULL;
}

/* The first unit gets its way unless it pushes into a place that is full. It then stands in the
 * only door, and those inside cannot push it back. So if it keeps stalling, its group goes last. */
static void demote_if_stalled(wf_tick *self) {
    wf_crowd *crowd = self->guide.crowd;
    const wf_unit *first = first_traveler(self);
    crowd->stalls = first ? WF_MAX(crowd->stalls + (first->gains ? -1 : 2), 0) : 0;
    if (!first || crowd->stalls <= MOST_STALLS) {
        return;
    }
    crowd->stalls = 0;
    for (size_t i = 0; i < self->order.count; i++) {
        wf_unit *unit = self->order.items[i].unit;
        unit->ticks = unit->group == first->group ? 0 : unit->ticks;
    }
}

uint32_t wf_tick_end(wf_tick *self) {
    for (size_t i = 0; i < self->order.count; i++) {
        self->order.items[i].unit->trip = trip_of(self->order.items[i]);
    }
    demote_if_stalled(self);
    return wf_crowd_move(self->guide.crowd);
}
