#include "core/map/arithmetic.h"

/* In these loops, adding 0.0 turns -0 into 0. A sum is never -0 unless both of its terms are. */

static void fill(const wf_layer_edit *edit, double *values, wf_run run, uint32_t position) {
    (void)position;
    double value = edit->number + 0.0;
    for (size_t i = 0; i < run.end - run.first; i++) {
        values[i] = value;
    }
}

wf_status wf_layer_fill(wf_layer layer, const wf_runs *runs, double value) {
    return wf_layer_apply(layer, &(wf_layer_edit){fill, runs, 0, fabs(value), value, NULL});
}

static void scale(const wf_layer_edit *edit, double *values, wf_run run, uint32_t position) {
    (void)position;
    double factor = edit->number;
    for (size_t i = 0; i < run.end - run.first; i++) {
        values[i] = values[i] * factor + 0.0;
    }
}

wf_status wf_layer_scale(wf_layer layer, double factor) {
    return wf_layer_apply(layer, &(wf_layer_edit){scale, NULL, fabs(factor), 0, factor, NULL});
}

static void add(const wf_layer_edit *edit, double *values, wf_run run, uint32_t position) {
    (void)position;
    double amount = edit->number;
    for (size_t i = 0; i < run.end - run.first; i++) {
        values[i] += amount;
    }
}

wf_status wf_layer_add(wf_layer layer, const wf_runs *runs, double amount) {
    return wf_layer_apply(layer, &(wf_layer_edit){add, runs, 1, fabs(amount), amount, NULL});
}

static void add_each(const wf_layer_edit *edit, double *values, wf_run run, uint32_t position) {
    const double *amounts = (const double *)edit->source + position;
    double weight = edit->number;
    for (size_t i = 0; i < run.end - run.first; i++) {
        values[i] += weight * amounts[i];
    }
}

wf_status wf_layer_add_each(wf_layer layer, const wf_runs *runs, const double *amounts,
                            double bound, double weight) {
    double gain = bound * fabs(weight);
    return wf_layer_apply(layer, &(wf_layer_edit){add_each, runs, 1, gain, weight, amounts});
}

wf_status wf_layer_add_layer(wf_layer layer, wf_layer source, double weight) {
    const double *amounts = wf_layer_values(source);
    return amounts ? wf_layer_add_each(layer, NULL, amounts, wf_layer_bound(source), weight)
                   : WF_OK;
}

static void set_each(const wf_layer_edit *edit, double *values, wf_run run, uint32_t position) {
    const double *source = (const double *)edit->source + position;
    for (size_t i = 0; i < run.end - run.first; i++) {
        values[i] = source[i] + 0.0;
    }
}

wf_status wf_layer_set_each(wf_layer layer, const wf_runs *runs, const double *values,
                            double bound) {
    return wf_layer_apply(layer, &(wf_layer_edit){set_each, runs, 0, bound, 0, values});
}
