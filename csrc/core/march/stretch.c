#include "core/march/stretch.h"

#include "core/march/leg.h"

uint32_t wf_stretch_count(const wf_march *march) {
    return march->count && march->arrive != march->depart ? 2 * (march->count - 1) : 1;
}

wf_stretch wf_march_stretch(const wf_march *march, uint32_t n) {
    if (march->arrive == march->depart) {
        return (wf_stretch){.cell = march->to, .first = {0, 1}, .last = {1, 1}};
    }
    if (march->count == 0) {
        return (wf_stretch){march->from, march->shift, wf_point_along(march->shift, march->way, 1),
                            .first = {0, 1}, .last = {1, 1}};
    }
    wf_leg leg = wf_march_leg(march, n / 2);
    wf_ratio enters = wf_leg_entry(march, &leg);
    wf_point border = wf_leg_point(march, &leg, wf_ratio_value(enters));
    if (n % 2 == 0) {
        return (wf_stretch){leg.from, leg.start, border, {leg.begins, enters.whole}, enters};
    }
    wf_point entered = wf_point_along(border, leg.step, -1);
    return (wf_stretch){leg.to, entered, {0, 0}, enters, {leg.ends, enters.whole}};
}
