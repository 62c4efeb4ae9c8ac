/* Marches that start where another is at `now`, which is before its arrival. */
#ifndef WF_MARCH_REDIRECT_H
#define WF_MARCH_REDIRECT_H

#include "core/march/march.h"

/* How many waypoints the march home has. */
uint32_t wf_recall_count(const wf_march *march, double now);

/* The march home, at a constant speed, in as long as the troop has been away. It retraces a path,
 * but goes straight if the march was redirected: it then has no record of its route so far. */
wf_status wf_march_recall(const wf_march *march, double now, wf_march *out);

/* Like wf_march_start, at the march's location and with what is left of its pace. */
void wf_redirect_start(const wf_march *march, double now, const wf_frame *frame, wf_march *out);

/* The most waypoints that the rest of a march along a path has. */
uint32_t wf_rest_count(const wf_march *march, double now);

/* Gives a march from wf_redirect_start the rest of the other's path as its course. */
void wf_march_set_rest_of_path(const wf_march *march, double now, wf_march *out);

/* Like wf_march_schedule, from the timing's time, or the march's departure if that is later. */
wf_status wf_redirect_schedule(const wf_march *march, wf_timing timing, wf_march *out);

#endif
