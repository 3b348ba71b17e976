#include "run/identify/inquiry.h"

#include "run/compare.h"
#include "run/progress.h"
#include "run/settled.h"

// What `grows` rests on where there is no proof. docs/testing-rules.md gives these numbers.
enum {
    SWELLING_DOUBLINGS = 4,
    SWELLING_PERCENT = 170,
    SWOLLEN_AT_LIMIT = 2000,
    SWOLLEN_SOONER = 50000,
};

// Growth is judged at the limit, at half of it, at a quarter, and so on.
typedef struct Milestones {
    int halvings; // of the limit, at the next
    Population peak, last_peak;
    int swellings; // milestones in a row at which the peak had kept up
} Milestones;

static bool pass_milestone(Inquiry *inquiry, Milestones *milestones, const Rhythm *rhythm, Error *error) {
    bool has_kept_up = milestones->peak * 100 >= milestones->last_peak * SWELLING_PERCENT;
    milestones->swellings = milestones->last_peak > 0 && has_kept_up ? milestones->swellings + 1 : 0;
    milestones->last_peak = milestones->peak;

    Beat beat;
    if (!rhythm_beat(rhythm, &beat, error) || !growth_prove(&inquiry->growth, inquiry->world, beat, error))
        return false;
    inquiry->is_swelling = !inquiry->growth.period && milestones->swellings >= SWELLING_DOUBLINGS &&
                           milestones->peak >= (milestones->halvings ? SWOLLEN_SOONER : SWOLLEN_AT_LIMIT);
    milestones->halvings--;
    return true;
}

static bool watch(Inquiry *inquiry, int64_t limit, Rhythm *rhythm, Error *error) {
    World *world = inquiry->world;
    bool can_grow = !grid_is_bounded(&world_spec(world)->grid);
    Milestones milestones = {.halvings = bit_length((uint64_t)limit)};
    for (int64_t time = 0;; time++) {
        if (!inquiry->settled->look(inquiry->settled, world, time == limit, &inquiry->recurrence, error))
            return false;
        if (inquiry->recurrence.period) return true;
        if (can_grow) {
            Census census;
            if (!world_census(world, &census, error) || !rhythm_note(rhythm, world, error)) return false;
            if (census.population > milestones.peak) milestones.peak = census.population;
            if (time == limit >> milestones.halvings && !pass_milestone(inquiry, &milestones, rhythm, error))
                return false;
        }
        if (time == limit || inquiry->growth.period || inquiry->is_swelling) return true;
        progress_report(&(Progress){"watching", "generations", time, limit});
        if (!advance_by(world, 1, error)) return false;
    }
}

bool inquiry_hold(Inquiry *inquiry, World *origin, int64_t limit, Error *error) {
    Rhythm rhythm = {0};
    bool ok = (inquiry->world = world_clone(origin, error)) &&
              (inquiry->settled = settled_watcher_create(error)) && watch(inquiry, limit, &rhythm, error);
    rhythm_destroy(&rhythm);
    progress_end();
    return ok;
}

void inquiry_destroy(Inquiry *inquiry) {
    world_destroy(inquiry->world);
    if (inquiry->settled) inquiry->settled->destroy(inquiry->settled);
}
