#include "core/march/pace.h"

#include <math.h>

double wf_pace_effort(const wf_pace *pace, double distance) {
    wf_bonus current = {0, 1};
    double effort = 0;
    for (uint32_t i = 0; i < pace->bonus_count && pace->bonuses[i].beyond < distance; i++) {
        effort += (pace->bonuses[i].beyond - current.beyond) / current.factor;
        current = pace->bonuses[i];
    }
    return effort + (distance - current.beyond) / current.factor;
}

double wf_pace_distance(const wf_pace *pace, double effort) {
    wf_bonus current = {0, 1};
    for (uint32_t i = 0; i < pace->bonus_count; i++) {
        wf_bonus next = pace->bonuses[i];
        double stretch = (next.beyond - current.beyond) / current.factor;
        if (effort < stretch) {
            return fmin(current.beyond + effort * current.factor, next.beyond);
        }
        effort -= stretch;
        current = next;
    }
    return current.beyond + effort * current.factor;
}

double wf_pace_round(const wf_pace *pace, double duration) {
    if (pace->round == 0 || duration / pace->round >= 0x1p46) {
        return duration;
    }
    /* 7 / 0.56 is a half that division leaves a hair short, and it must still go up. */
    double count = floor(duration / pace->round * (1 + 0x1p-50) + 0.5);
    /* 3 / 10 is the number that is written 0.3, and 3 * 0.1 is not. */
    double parts = 1 / pace->round;
    return parts < HUGE_VAL && parts == floor(parts) ? count / parts : count * pace->round;
}

void wf_pace_advance(wf_pace *pace, double distance) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pace->bonus_count; i++) {
        wf_bonus bonus = pace->bonuses[i];
        bonus.beyond = bonus.beyond > distance ? bonus.beyond - distance : 0;
        if (kept > 0 && pace->bonuses[kept - 1].beyond == bonus.beyond) {
            kept--;
        }
        pace->bonuses[kept++] = bonus;
    }
    pace->bonus_count = kept;
}
