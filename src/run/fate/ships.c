#include "run/fate/ships.h"

#include "run/compare.h"
#include "run/fate/cells.h"
#include "run/fate/islands.h"

// A ship with loose sparks is one island only in some phases. Large flotillas are tried in fewer of them.
enum { MOST_CELLS_OVER_PHASES = 4096 };

// Ships that fly close together, from which single ones are taken until one is left.
typedef struct Flotilla {
    World *stage; // at the phase of `cells`
    Pattern *cells;
    Motion motion;
    int64_t *taken;
} Flotilla;

static bool take_if_ship(Flotilla *flotilla, const Pattern *island, Error *error) {
    bool flies;
    if (pattern_population(island) == pattern_population(flotilla->cells)) return true;
    if (!convoy_follows(flotilla->stage, island, flotilla->motion, &flies, error)) return false;
    if (!flies) return true;
    Pattern *rest = pattern_subtract(flotilla->cells, island, error);
    bool ok = rest && convoy_follows(flotilla->stage, rest, flotilla->motion, &flies, error);
    if (ok && flies) {
        cells_keep(&flotilla->cells, pattern_retain(rest));
        ++*flotilla->taken;
    }
    pattern_release(rest);
    return ok;
}

// Islands are sought as on the plane, because ships may fly abreast in a tube.
static bool take_ships(Flotilla *flotilla, int64_t grain, Error *error) {
    Islands islands;
    Pattern *island = NULL;
    bool ok = islands_find(&islands, flotilla->cells, &GRID_PLANE, grain, error);
    for (size_t i = 0; ok && i < islands.count; i++)
        ok =
            cells_keep(&island, islands_pattern(&islands, i, error)) && take_if_ship(flotilla, island, error);
    pattern_release(island);
    islands_destroy(&islands);
    return ok;
}

static bool split(Flotilla *flotilla, Error *error) {
    int64_t population = (int64_t)pattern_population(flotilla->cells);
    int64_t phases = min64(flotilla->motion.period, ceil_div(MOST_CELLS_OVER_PHASES, population));
    for (int64_t grain = 1; grain <= cells_reach(flotilla->stage); grain *= 2)
        for (int64_t phase = 0; phase < phases; phase++)
            if (!take_ships(flotilla, grain, error) ||
                !cells_keep(&flotilla->cells, cells_after(flotilla->stage, flotilla->cells, 1, error)) ||
                !advance_by(flotilla->stage, 1, error))
                return false;
    return true;
}

// `area` is an island of the convoy's envelope, so the cells in it never meet the others.
static bool count_in(const Convoy *convoy, World *stage, const Pattern *area, int64_t *count, Error *error) {
    Flotilla flotilla = {.stage = world_clone(stage, error), .motion = convoy->motion, .taken = count};
    bool ok = flotilla.stage && cells_keep(&flotilla.cells, pattern_subtract(area, convoy->cells, error)) &&
              cells_keep(&flotilla.cells, pattern_subtract(area, flotilla.cells, error)) &&
              split(&flotilla, error);
    ++*count;
    pattern_release(flotilla.cells);
    world_destroy(flotilla.stage);
    return ok;
}

static bool count_convoy(const Convoy *convoy, World *stage, int64_t *count, Error *error) {
    if (!convoy->envelope) {
        ++*count;
        return true;
    }
    Islands islands;
    Pattern *area = NULL;
    bool ok = islands_find(&islands, convoy->envelope, &world_spec(stage)->grid, cells_reach(stage), error);
    for (size_t i = 0; ok && i < islands.count; i++)
        ok = cells_keep(&area, islands_pattern(&islands, i, error)) &&
             count_in(convoy, stage, area, count, error);
    pattern_release(area);
    islands_destroy(&islands);
    return ok;
}

bool ships_count(const Survey *survey, int64_t *count, Error *error) {
    *count = 0;
    for (size_t i = 0; i < survey->count; i++) {
        const Convoy *convoy = &survey->convoys[i];
        if (!motion_is_still(convoy->motion) && !count_convoy(convoy, survey->stage, count, error))
            return false;
    }
    return true;
}
