/* Many marches side by side. They lie scattered in memory, and fetching one takes longer than
 * working out its position, so a list keeps its own copy of what the plainest ones need. */
#ifndef WF_MARCH_LIST_H
#define WF_MARCH_LIST_H

#include "core/march/place.h"

typedef struct wf_listed_march {
    const wf_march *march; /* NULL if the rest says it all */
    double depart, arrive;
    wf_line_course course;
} wf_listed_march;

/* One flat block of wf_march_list_bytes. Its marches must outlive it. */
typedef struct wf_march_list {
    size_t count;
    wf_listed_march items[];
} wf_march_list;

static inline size_t wf_march_list_bytes(size_t count) {
    return sizeof(wf_march_list) + count * sizeof(wf_listed_march);
}

static inline wf_listed_march wf_list_march(const wf_march *march) {
    return (wf_listed_march){march->seamless && march->even ? NULL : march, march->depart,
                             march->arrive, wf_line_course_of(march)};
}

/* To the last bit what wf_march_position gives. */
static inline wf_point wf_listed_position(const wf_listed_march *item, double now) {
    if (item->march) {
        return wf_march_position(item->march, now);
    }
    return wf_line_position(item->course, wf_progress(item->depart, item->arrive, now));
}

#endif
