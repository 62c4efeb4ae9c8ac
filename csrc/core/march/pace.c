#include "core/march/pace.h"

#include <math.h>

double wf_pace_to_base(const wf_pace *pace, double distance) {
    wf_bonus current = {0, 1};
    double base = 0;
    for (uint32_t i = 0; i < pace->bonus_count && pace->bonuses[i].beyond < distance; i++) {
        base += (pace->bonuses[i].beyond - current.beyond) / current.factor;
        current = pace->bonuses[i];
    }
    return base + (distance - current.beyond) / current.factor;
}

double wf_pace_from_base(const wf_pace *pace, double base) {
    wf_bonus current = {0, 1};
    for (uint32_t i = 0; i < pace->bonus_count; i++) {
        wf_bonus next = pace->bonuses[i];
        double length = (next.beyond - current.beyond) / current.factor;
        if (base < length) {
            return fmin(current.beyond + base * current.factor, next.beyond);
        }
        base -= length;
        current = next;
    }
    return current.beyond + base * current.factor;
}

double wf_pace_round(const wf_pace *pace, double duration) {
    if (pace->round == 0 || duration / pace->round >= 0x1p46) {
        return duration;
    }
    /* 7 / 0.56 is 12.5, but its rounded quotient is just below that. It must still round up. */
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
