#include "bind/script/heap_profile.h"

#include "core/base/memory.h"

#define UNCLAIMED UINT32_MAX

enum {
    LEAST_INTERVAL = 4096
};

/* A full heap fills half of the slots. An odd interval does not keep step with a script's loop. */
void wfl_start_profile(wfl_heap_profile *profile, size_t limit) {
    profile->interval = WF_MAX(limit / (WFL_HEAP_SAMPLES / 2), LEAST_INTERVAL) | 1;
    profile->until_sample = profile->interval;
}

void wfl_take_sample(wfl_heap_profile *profile, const void *block, size_t size) {
    size_t beyond = size - profile->until_sample;
    uint32_t weight = (uint32_t)(1 + beyond / profile->interval);
    profile->until_sample = profile->interval - beyond % profile->interval;
    wfl_heap_sample *slot = wfl_sample_slot(profile, block);
    if (!slot->block || slot->weight < weight) {
        *slot = (wfl_heap_sample){block, weight, UNCLAIMED};
        profile->unclaimed = true;
    }
}

void wfl_claim_samples(wfl_heap_profile *profile, uint32_t script) {
    for (size_t i = 0; i < WFL_HEAP_SAMPLES; i++) {
        if (profile->samples[i].script == UNCLAIMED) {
            profile->samples[i].script = script;
        }
    }
    profile->unclaimed = false;
}

static uint64_t weight_of(const wfl_heap_profile *profile, uint32_t script) {
    uint64_t weight = 0;
    for (size_t i = 0; i < WFL_HEAP_SAMPLES; i++) {
        const wfl_heap_sample *sample = &profile->samples[i];
        weight += sample->block && sample->script == script ? sample->weight : 0;
    }
    return weight;
}

uint32_t wfl_largest_holder(const wfl_heap_profile *profile) {
    uint32_t holder = 0;
    uint64_t most = 0;
    for (size_t i = 0; i < WFL_HEAP_SAMPLES; i++) {
        uint32_t script = profile->samples[i].script;
        bool is_new =
            profile->samples[i].block && script != 0 && script != UNCLAIMED && script != holder;
        uint64_t weight = is_new ? weight_of(profile, script) : 0;
        if (weight > most) {
            holder = script;
            most = weight;
        }
    }
    return holder;
}
