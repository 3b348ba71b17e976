#include "engine/world.h"

#include <inttypes.h>

#include "base/memory.h"
#include "base/pool.h"
#include "base/random.h"
#include "engine/grid/grid_engine.h"
#include "engine/grid/tube.h"
#include "engine/hashlife/hashlife.h"
#include "engine/leap.h"
#include "engine/pilot.h"
#include "engine/plane/plane_engine.h"

// Soups are made and grids are copied in bands of this many words, so that neither is ever held twice.
enum { BAND_WORDS = 1 << 16, SOUP_WORDS_PER_THREAD = 1 << 13 };

static int64_t rows_in_band(int64_t width, int64_t height) {
    return min64(height, ceil_div(BAND_WORDS, ceil_div(width, 64)));
}

const char *const ENGINE_NAMES[] = {"auto", "direct", "hashlife", NULL};

struct World {
    WorldSpec spec;
    Kernel *kernel;
    Engine *engine;
    bool has_pilot;
    Pilot pilot;
    bool is_untouched; // since it was made, so still empty
    bool has_census;
    Census census;
    uint64_t edit_count, random_count;
};

static bool check_spec(const WorldSpec *spec, Error *error) {
    if (!grid_check(&spec->grid, error)) return false;
    if (spec->rule->background == BACKGROUND_RESTLESS && !grid_is_bounded(&spec->grid))
        return fail(error, "this rule needs a bounded grid, since it gives births from nothing (as B0 does): "
                           "set `grid` or --grid");
    return true;
}

static Kernel *compile(const WorldSpec *spec, Error *error) {
    const Grid *grid = &spec->grid;
    KernelOptions options = {
        .seed = spec->seed,
        .against_background = !grid_is_bounded(grid),
        .fold_width = grid->distinct && grid_wraps_x(grid) ? grid->width : 0,
        .fold_height = grid->distinct && grid_wraps_y(grid) ? grid->height : 0,
    };
    return kernel_create(spec->rule, &options, error);
}

static bool allows_hashlife(const World *world) {
    return grid_is_plane(&world->spec.grid) && hashlife_can_run(world->kernel);
}

static Engine *create_engine(const World *world, Error *error) {
    const Grid *grid = &world->spec.grid;
    if (grid_is_bounded(grid)) return grid_engine_create(world->kernel, grid, 0, 0, error);
    if (!grid_is_plane(grid)) return tube_create(world->kernel, grid, error);
    if (world->spec.engine == ENGINE_HASHLIFE && allows_hashlife(world))
        return hashlife_create(world->kernel, error);
    return plane_engine_create(world->kernel, error);
}

// Takes over the reference to the kernel, which is NULL after a failure.
static World *create_with(const WorldSpec *spec, Kernel *kernel, int64_t generation, Error *error) {
    World *world = kernel ? memory_new(1, sizeof *world, error) : NULL;
    if (!world) {
        kernel_destroy(kernel);
        return NULL;
    }
    *world = (World){.spec = *spec, .kernel = kernel, .is_untouched = true};
    rule_retain(spec->rule);
    world->has_pilot = spec->engine == ENGINE_AUTO && allows_hashlife(world);
    world->engine = create_engine(world, error);
    if (!world->engine) {
        world_destroy(world);
        return NULL;
    }
    world->engine->generation = generation;
    return world;
}

World *world_create(const WorldSpec *spec, int64_t generation, Error *error) {
    World *world =
        check_spec(spec, error) ? create_with(spec, compile(spec, error), generation, error) : NULL;
    if (world && spec->engine == ENGINE_HASHLIFE && !allows_hashlife(world))
        warning("HashLife needs the infinite plane and a rule of range 1 without chance: using the direct "
                "engine");
    return world;
}

static bool copy_by_pattern(World *to, World *from, Error *error) {
    Pattern *cells = world_snapshot(from, error);
    bool ok = cells && world_put(to, cells, error);
    pattern_release(cells);
    return ok;
}

// Many times quicker for a grid, whose cells need not be hashed into a tree.
static bool copy_by_bands(World *to, World *from, Error *error) {
    const Grid *grid = &from->spec.grid;
    if (grid->width == 0 || grid->height == 0) return true;
    Block band;
    if (!block_create(&band, grid->width, rows_in_band(grid->width, grid->height),
                      kernel_traits(from->kernel)->planes, error))
        return false;
    to->is_untouched = false;
    bool ok = true;
    for (int64_t y = 0; ok && y < grid->height; y += band.height)
        ok = world_read(from, (Viewport){0, y, 1}, &band, error) &&
             to->engine->methods->write(to->engine, &band, 0, y, PASTE_ALL, error);
    block_destroy(&band);
    return ok;
}

World *world_clone(World *world, Error *error) {
    World *clone = create_with(&world->spec, kernel_retain(world->kernel), world_generation(world), error);
    if (!clone) return NULL;
    clone->random_count = world->random_count;
    if (world->is_untouched) return clone;
    if ((grid_is_bounded(&world->spec.grid) ? copy_by_bands : copy_by_pattern)(clone, world, error))
        return clone;
    world_destroy(clone);
    return NULL;
}

void world_destroy(World *world) {
    if (!world) return;
    pilot_destroy(&world->pilot);
    engine_destroy(world->engine);
    kernel_destroy(world->kernel);
    rule_release(world->spec.rule);
    memory_free(world);
}

const WorldSpec *world_spec(const World *world) {
    return &world->spec;
}

int64_t world_generation(const World *world) {
    return world->engine->generation;
}

int world_background(const World *world) {
    return grid_is_bounded(&world->spec.grid) ? 0
                                              : rule_background_at(world->spec.rule, world_generation(world));
}

bool world_has_chance(const World *world) {
    return kernel_traits(world->kernel)->has_chance;
}

bool world_advance(World *world, int64_t generations, const Poll *poll, Error *error) {
    int64_t end;
    if (generations < 0)
        return fail(error, "a world cannot go back: %" PRId64 " generations were asked for", generations);
    if (__builtin_add_overflow(world_generation(world), generations, &end))
        return fail(error, "the generation is out of range: the limit is %" PRId64, INT64_MAX);
    if (generations == 0) return true;
    world->has_census = world->is_untouched = false;
    if (world->has_pilot) return pilot_advance(&world->pilot, &world->engine, end, poll, error);
    if (world->spec.engine != ENGINE_DIRECT && grid_is_bounded(&world->spec.grid))
        return leap_advance(world->engine, end, poll, error);
    return world->engine->methods->advance(world->engine, end, poll, error);
}

static void note_edit(World *world) {
    world->has_census = world->is_untouched = false;
    world->edit_count++;
}

static bool check_state(const World *world, int state, Error *error) {
    int states = world->spec.rule->states;
    if (state >= 0 && state < states) return true;
    return fail(error, "there is no state %d in the rule %s, whose states are 0 to %d", state,
                world->spec.rule->name, states - 1);
}

static bool check_fit(const World *world, const char *what, Rect area, Error *error) {
    if (rect_is_empty(area)) return true;
    if (!coordinates_check(area.x, area.y, error) ||
        !coordinates_check((Int128)area.x + area.width - 1, (Int128)area.y + area.height - 1, error))
        return false;
    const Grid *grid = &world->spec.grid;
    if (rect_contains(grid_rect(grid), area)) return true;
    if (grid_is_bounded(grid))
        fail(error, "the %" PRId64 " x %" PRId64 " grid", grid->width, grid->height);
    else
        fail(error, "the tube, which is %" PRId64 " cells across", max64(grid->width, grid->height));
    if (area.width == 1 && area.height == 1)
        return fail_at(error, "the cell (%" PRId64 ", %" PRId64 ") is outside ", area.x, area.y);
    return fail_at(error, "a %" PRId64 " x %" PRId64 " %s at (%" PRId64 ", %" PRId64 ") does not fit ",
                   area.width, area.height, what, area.x, area.y);
}

static Block one_cell(const World *world, uint64_t words[MAX_PLANES]) {
    return (Block){words, 1, 1, kernel_traits(world->kernel)->planes, 1, 1};
}

bool world_get(World *world, int64_t x, int64_t y, int *state, Error *error) {
    Block cell = one_cell(world, (uint64_t[MAX_PLANES]){0});
    if (!world_read(world, (Viewport){x, y, 1}, &cell, error)) return false;
    *state = block_get(&cell, 0, 0);
    return true;
}

bool world_set(World *world, int64_t x, int64_t y, int state, Error *error) {
    int before;
    if (!check_state(world, state, error) || !world_get(world, x, y, &before, error)) return false;
    if (before == state) return true;
    if (!check_fit(world, "cell", (Rect){x, y, 1, 1}, error)) return false;
    Block cell = one_cell(world, (uint64_t[MAX_PLANES]){0});
    block_set(&cell, 0, 0, state);
    note_edit(world);
    return world->engine->methods->write(world->engine, &cell, x, y, PASTE_ALL, error);
}

bool world_put(World *world, const Pattern *pattern, Error *error) {
    if (!check_state(world, pattern_highest_state(pattern), error) ||
        !check_fit(world, "pattern", pattern_bounds(pattern), error))
        return false;
    if (world->has_pilot && !pilot_expect(&world->pilot, &world->engine, pattern_population(pattern), error))
        return false;
    note_edit(world);
    return world->engine->methods->load(world->engine, pattern, error);
}

typedef struct SoupBand {
    const Soup *soup;
    Block rows;
    int64_t top;
    int parts;
} SoupBand;

static void fill_band_part(void *context, int part) {
    const SoupBand *band = context;
    int64_t first = band->rows.height * part / band->parts;
    Block rows = band->rows;
    rows.words = block_row(&rows, 0, first);
    rows.height = band->rows.height * (part + 1) / band->parts - first;
    soup_fill(band->soup, band->top + first, &rows);
}

bool world_put_soup(World *world, const Soup *soup, int64_t x, int64_t y, Error *error) {
    if (!check_fit(world, "soup", (Rect){x, y, soup->width, soup->height}, error)) return false;
    if (soup->width == 0 || soup->height == 0) return true;
    int64_t row_words = ceil_div(soup->width, 64), band_rows = rows_in_band(soup->width, soup->height);
    int64_t parts = min64(band_rows, band_rows * row_words / SOUP_WORDS_PER_THREAD);
    SoupBand band = {.soup = soup, .parts = parts < 2 ? 1 : (int)min64(parts, pool_threads())};
    PasteMode mode = world->is_untouched ? PASTE_ALL : PASTE_LIVE; // the same on an empty world, but quicker
    note_edit(world);
    bool ok = block_create(&band.rows, soup->width, band_rows, 1, error);
    for (; ok && band.top < soup->height; band.top += band_rows) {
        band.rows.height = min64(band_rows, soup->height - band.top);
        pool_run(band.parts, fill_band_part, &band);
        ok = world->engine->methods->write(world->engine, &band.rows, x, y + band.top, mode, error) &&
             (!poll_should_stop(NULL) || band.top + band_rows >= soup->height ||
              fail_as(error, ERROR_INTERRUPTED, "interrupted"));
    }
    block_destroy(&band.rows);
    return ok;
}

bool world_erase(World *world, Rect area, Error *error) {
    note_edit(world);
    return world->engine->methods->erase(world->engine, rect_intersection(area, grid_rect(&world->spec.grid)),
                                         error);
}

uint64_t world_edit_count(const World *world) {
    return world->edit_count;
}

bool world_read(World *world, Viewport viewport, Block *picture, Error *error) {
    return world->engine->methods->read(world->engine, viewport, picture, error);
}

Pattern *world_snapshot(World *world, Error *error) {
    return world->engine->methods->snapshot(world->engine, error);
}

bool world_census(World *world, Census *census, Error *error) {
    world->has_census =
        world->has_census || world->engine->methods->census(world->engine, &world->census, error);
    *census = world->census;
    return world->has_census;
}

bool world_fingerprint(World *world, uint64_t *fingerprint, Error *error) {
    const Grid *grid = &world->spec.grid;
    if (!world->engine->methods->digest(world->engine, fingerprint, error)) return false;
    if (grid_is_bounded(grid)) return true;
    Census census;
    if (!world_census(world, &census, error)) return false;
    int64_t dx = grid->width == GRID_ENDLESS ? -census.bounds.x : 0,
            dy = grid->height == GRID_ENDLESS ? -census.bounds.y : 0;
    *fingerprint = digest_multiply(*fingerprint, digest_move_factor(dx, dy));
    return true;
}

double world_random(World *world) {
    return (double)(random_at(random_key(world->spec.seed, RANDOM_SCRIPT), world->random_count++) >> 11) *
           0x1p-53;
}

uint64_t world_random_count(const World *world) {
    return world->random_count;
}

void world_set_random_count(World *world, uint64_t count) {
    world->random_count = count;
}
