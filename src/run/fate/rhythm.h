// Finds a period in the population. It proves nothing, but says cheaply when a proof is worth trying.
#pragma once

#include "engine/world.h"

// The populations of the latest generations, with no gap. Start from zeros.
typedef struct Rhythm {
    uint64_t *populations;
    size_t count, capacity;
    int64_t generation; // of the last
} Rhythm;

void rhythm_destroy(Rhythm *rhythm);

// Starts afresh unless the world is one generation on from the last note.
bool rhythm_note(Rhythm *rhythm, World *world, Error *error);
// Notes this many generations of a clone.
bool rhythm_look_ahead(Rhythm *rhythm, World *world, int64_t generations, Error *error);

static inline uint64_t rhythm_latest(const Rhythm *rhythm) {
    return rhythm->populations[rhythm->count - 1];
}

// Of late the population has gone up by `growth` every `period` generations. The period is 0 if it has not.
typedef struct Beat {
    int64_t period, growth;
} Beat;

bool rhythm_beat(const Rhythm *rhythm, Beat *beat, Error *error);
