/* Arithmetic on the cells of a layer. Runs are tidy, and NULL for every tile. Numbers are finite.
 * Each function fails as wf_layer_apply does. */
#ifndef WF_MAP_ARITHMETIC_H
#define WF_MAP_ARITHMETIC_H

#include "core/map/layers.h"

wf_status wf_layer_fill(wf_layer layer, const wf_runs *runs, double value);
wf_status wf_layer_scale(wf_layer layer, double factor);

/* Adds one number, which may be infinite. */
wf_status wf_layer_add(wf_layer layer, const wf_runs *runs, double amount);

/* Adds `weight` times a layer of the same map, which may be this one. */
wf_status wf_layer_add_layer(wf_layer layer, wf_layer source, double weight);

/* These take one number for each cell of the runs, in order, and a bound on their magnitudes. */
wf_status wf_layer_add_each(wf_layer layer, const wf_runs *runs, const double *amounts,
                            double bound, double weight);
wf_status wf_layer_set_each(wf_layer layer, const wf_runs *runs, const double *values,
                            double bound);

#endif
