/* Looks ahead in runs, for work that leaps over their members. */
#ifndef WF_MAP_MEMBERS_H
#define WF_MAP_MEMBERS_H

#include "core/map/region.h"

/* How many members of some ascending runs follow each other from `index` on. */
static inline uint32_t wf_members_from(const wf_run *runs, size_t count, wf_index index) {
    for (; count > 1; count -= count / 2) {
        runs += runs[count / 2].first <= index ? count / 2 : 0;
    }
    return count > 0 && runs->first <= index && index < runs->end ? runs->end - index : 0;
}

#endif
