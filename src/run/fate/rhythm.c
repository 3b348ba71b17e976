#include "run/fate/rhythm.h"

#include <string.h>

#include "base/memory.h"
#include "run/compare.h"

enum {
    MOST_NOTES = 1 << 18, // when full, the older half is dropped
    FEWEST_REPEATS = 4,
};

void rhythm_destroy(Rhythm *rhythm) {
    memory_free(rhythm->populations);
    *rhythm = (Rhythm){0};
}

bool rhythm_note(Rhythm *rhythm, World *world, Error *error) {
    if (world_generation(world) - 1 != rhythm->generation) rhythm->count = 0;
    if (rhythm->count == MOST_NOTES) {
        rhythm->count /= 2;
        memcpy(rhythm->populations, rhythm->populations + rhythm->count, rhythm->count * sizeof(uint64_t));
    }
    Census census;
    if (!world_census(world, &census, error) ||
        !RESERVE(rhythm->populations, rhythm->capacity, rhythm->count + 1, error))
        return false;
    rhythm->populations[rhythm->count++] = (uint64_t)census.population;
    rhythm->generation = world_generation(world);
    return true;
}

bool rhythm_look_ahead(Rhythm *rhythm, World *world, int64_t generations, Error *error) {
    World *scout = world_clone(world, error);
    bool ok = scout && rhythm_note(rhythm, scout, error);
    for (int64_t i = 0; ok && i < generations; i++)
        ok = advance_by(scout, 1, error) && rhythm_note(rhythm, scout, error);
    world_destroy(scout);
    return ok;
}

// The change over `generations` that ended `ago` generations before the last note.
static uint64_t change(const Rhythm *rhythm, size_t ago, size_t generations) {
    const uint64_t *then = &rhythm->populations[rhythm->count - 1 - ago];
    return *then - *(then - generations);
}

// repeats[p] is for how long, back from now, each change has equalled the one p generations before it.
// The Z algorithm finds them all in linear time, and the period that has held the longest wins.
bool rhythm_beat(const Rhythm *rhythm, Beat *beat, Error *error) {
    *beat = (Beat){0};
    if (rhythm->count <= FEWEST_REPEATS) return true;
    size_t changes = rhythm->count - 1;
    size_t *repeats = memory_new(changes, sizeof *repeats, error);
    if (!repeats) return false;
    size_t longest = FEWEST_REPEATS - 1, known_from = 0, known_to = 0;
    for (size_t period = 1; 2 * period <= changes; period++) {
        size_t length = period < known_to ? repeats[period - known_from] : 0;
        if (length > 0 && period + length > known_to) length = known_to - period;
        while (period + length < changes && change(rhythm, length, 1) == change(rhythm, period + length, 1))
            length++;
        repeats[period] = length;
        if (period + length > known_to) {
            known_from = period;
            known_to = period + length;
        }
        if (length < period || length <= longest) continue;
        longest = length;
        *beat = (Beat){(int64_t)period, (int64_t)change(rhythm, 0, period)};
    }
    memory_free(repeats);
    return true;
}
