#include "run/identify/inquiry.h"

#include "run/compare.h"
#include "run/progress.h"
#include "run/settled.h"

// What `grows` rests on where there is no proof. docs/testing-rules.md gives these numbers.
enum {
    SWELLING_DOUBLINGS = 4,
    SWELLING_PERCENT = 170,
    SWOLLEN_AT_LIMIT = 2000,
    SWOLLEN_SOONER = 20000,
};

// A large world that is still gaining cells is slow to watch, so it goes to the next milestone in strides.
enum { PERCENT_TO_STRIDE = 110, TIME_TO_STRIDE = 1024, STRIDES_IN_TIME = 64 };
// Generations that are run ahead at a milestone: for a beat after strides, and for a proof.
enum { MOST_AHEAD = 4096, LEAST_PATIENCE = 1024 };

// Growth is judged at milestones: the limit, half of it, a quarter, and so on.
typedef struct Vigil {
    int64_t time, limit;
    int halvings; // of the limit, at the next milestone
    Population peak, last_peak;
    int swellings; // milestones in a row at which the peak had kept up
    bool strides;
    Rhythm rhythm;
} Vigil;

static bool try_growth(Inquiry *inquiry, Vigil *vigil, Error *error) {
    Beat beat;
    int64_t ahead = min64(vigil->time / 16, MOST_AHEAD),
            patience = LEAST_PATIENCE + 8 * min64(vigil->time, INT32_MAX);
    return (!vigil->strides || rhythm_look_ahead(&vigil->rhythm, inquiry->world, ahead, error)) &&
           rhythm_beat(&vigil->rhythm, &beat, error) &&
           growth_prove(&inquiry->growth, inquiry->world, beat, patience, error);
}

static bool pass_milestone(Inquiry *inquiry, Vigil *vigil, Error *error) {
    bool has_kept_up = vigil->last_peak > 0 && vigil->peak * 100 >= vigil->last_peak * SWELLING_PERCENT;
    bool is_gaining = vigil->peak * 100 >= vigil->last_peak * PERCENT_TO_STRIDE;
    vigil->swellings = has_kept_up ? vigil->swellings + 1 : 0;
    vigil->last_peak = vigil->peak;
    if (!try_growth(inquiry, vigil, error)) return false;
    inquiry->is_swelling = !inquiry->growth.period && vigil->swellings >= SWELLING_DOUBLINGS &&
                           vigil->peak >= (vigil->halvings ? SWOLLEN_SOONER : SWOLLEN_AT_LIMIT);
    vigil->strides = is_gaining && vigil->peak >= SWOLLEN_SOONER && vigil->time >= TIME_TO_STRIDE;
    vigil->halvings--;
    return true;
}

static bool look(Inquiry *inquiry, Vigil *vigil, Error *error) {
    World *world = inquiry->world;
    Watcher *settled = inquiry->settled;
    bool can_grow = !grid_is_bounded(&world_spec(world)->grid);
    bool is_milestone = vigil->time == vigil->limit >> vigil->halvings;
    if ((!vigil->strides || is_milestone) &&
        !settled->look(settled, world, vigil->time == vigil->limit, &inquiry->recurrence, error))
        return false;
    if (inquiry->recurrence.period || !can_grow) return true;
    Census census;
    if (!world_census(world, &census, error) || !rhythm_note(&vigil->rhythm, world, error)) return false;
    if (census.population > vigil->peak) vigil->peak = census.population;
    return !is_milestone || pass_milestone(inquiry, vigil, error);
}

static bool watch(Inquiry *inquiry, Vigil *vigil, Error *error) {
    while (look(inquiry, vigil, error)) {
        bool is_answered = inquiry->recurrence.period || inquiry->growth.period || inquiry->is_swelling;
        if (is_answered || vigil->time == vigil->limit) return true;
        progress_report(&(Progress){"watching", "generations", vigil->time, vigil->limit});
        int64_t to_milestone = (vigil->limit >> vigil->halvings) - vigil->time;
        int64_t step = vigil->strides ? min64(vigil->time / STRIDES_IN_TIME, to_milestone) : 1;
        if (!advance_by(inquiry->world, step, error)) break;
        vigil->time += step;
    }
    return false;
}

bool inquiry_hold(Inquiry *inquiry, World *origin, int64_t limit, Error *error) {
    Vigil vigil = {.limit = limit, .halvings = bit_length((uint64_t)limit)};
    bool ok = (inquiry->world = world_clone(origin, error)) &&
              (inquiry->settled = settled_watcher_create(error)) && watch(inquiry, &vigil, error);
    rhythm_destroy(&vigil.rhythm);
    progress_end();
    return ok;
}

void inquiry_destroy(Inquiry *inquiry) {
    world_destroy(inquiry->world);
    if (inquiry->settled) inquiry->settled->destroy(inquiry->settled);
}
