/* A pace: a troop's speed, and the bonuses that multiply it past given distances. */
#ifndef WF_MARCH_PACE_H
#define WF_MARCH_PACE_H

#include <stdint.h>

/* Times, durations and speeds lie within ±this, so that no product of them overflows. */
#define WF_MAX_MAGNITUDE 1e30

#define WF_MAX_BONUSES 8

/* Past the distance `beyond`, and until the next bonus, the speed is multiplied by `factor`. */
typedef struct wf_bonus {
    double beyond, factor;
} wf_bonus;

typedef struct wf_pace {
    double speed; /* 0 if it is not known */
    double round; /* durations are multiples of this; 0 if they are not rounded */
    uint32_t bonus_count;
    wf_bonus bonuses[WF_MAX_BONUSES]; /* by strictly rising `beyond` */
} wf_pace;

/* A *base distance* is how far a troop with no bonus would get in the same time. These convert to
 * it and back. Neither falls as its argument rises. */
double wf_pace_to_base(const wf_pace *pace, double distance);
double wf_pace_from_base(const wf_pace *pace, double base);

/* The nearest multiple of `round`, halves up. */
double wf_pace_round(const wf_pace *pace, double duration);

/* Makes the bonuses count from a start that is `distance` further on. */
void wf_pace_advance(wf_pace *pace, double distance);

#endif
