#include "engine/grid/tube.h"

#include <inttypes.h>

#include "base/memory.h"
#include "engine/grid/grid_engine.h"

// Cells that the pattern may spread between two looks at its ends.
enum { SPREAD_PER_LOOK = 64 };

typedef struct Tube {
    Engine engine;
    Grid grid;
    Engine *board;
    Rect extent; // of the board
} Tube;

// The whole width of the tube, along `area` and `extra` cells past each of its ends.
static Rect section(const Tube *tube, Rect area, int64_t extra) {
    if (tube->grid.width == GRID_ENDLESS)
        return (Rect){area.x - extra, 0, area.width + 2 * extra, tube->grid.height};
    return (Rect){0, area.y - extra, tube->grid.width, area.height + 2 * extra};
}

static int64_t length_of(const Tube *tube, Rect area) {
    return tube->grid.width == GRID_ENDLESS ? area.width : area.height;
}

static Engine *create_board(const Tube *tube, Rect extent, Error *error) {
    Edges edges = grid_wraps_x(&tube->grid)   ? EDGES_WRAP_X
                  : grid_wraps_y(&tube->grid) ? EDGES_WRAP_Y
                                              : EDGES_DEAD;
    return grid_engine_create(tube->engine.kernel,
                              &(Grid){.width = extent.width, .height = extent.height, .edges = edges},
                              extent.x, extent.y, error);
}

// Moves the cells, which all lie along `area`, to a board with `extra` cells to spare, and some to grow into.
static bool remake(Tube *tube, Rect area, int64_t extra, Error *error) {
    if (length_of(tube, area) > GRID_MAX_SIDE / 2)
        return fail(error, "a pattern in a tube may be at most %" PRId64 " cells long", GRID_MAX_SIDE / 2);
    Rect extent = section(tube, area, 2 * extra + length_of(tube, area) / 4);
    if (!coordinates_check(extent.x, extent.y, error) ||
        !coordinates_check(extent.x + extent.width, extent.y + extent.height, error))
        return false;
    Engine *board = create_board(tube, extent, error);
    if (!board || !engine_copy(board, tube->board, error)) {
        engine_destroy(board);
        return false;
    }
    engine_destroy(tube->board);
    tube->board = board;
    tube->extent = extent;
    return true;
}

static bool take_census(Engine *engine, Census *census, Error *error) {
    Engine *board = ((Tube *)engine)->board;
    return board->methods->census(board, census, error);
}

static bool cover(Tube *tube, Rect area, Error *error) {
    if (rect_contains(tube->extent, rect_intersection(area, grid_rect(&tube->grid)))) return true;
    Census census;
    return take_census(&tube->engine, &census, error) &&
           remake(tube, rect_union(census.bounds, area), SPREAD_PER_LOOK, error);
}

static bool advance(Engine *engine, int64_t end, const Poll *poll, Error *error) {
    Tube *tube = (Tube *)engine;
    int64_t range = kernel_traits(engine->kernel)->range, stride = ceil_div(SPREAD_PER_LOOK, range);
    while (engine->generation < end) {
        Census census;
        if (!take_census(engine, &census, error)) return false;
        if (census.population == 0) {
            engine->generation = end;
            break;
        }
        Rect needed = section(tube, census.bounds, stride * range);
        bool fits = rect_contains(tube->extent, needed) &&
                    length_of(tube, tube->extent) / 4 < length_of(tube, needed);
        if (!fits && !remake(tube, census.bounds, stride * range, error)) return false;

        tube->board->generation = engine->generation;
        bool ok = tube->board->methods->advance(
            tube->board, engine->generation + min64(stride, end - engine->generation), poll, error);
        engine->generation = tube->board->generation;
        if (!ok) return false;
        if (engine->generation < end && poll_should_stop(poll)) break;
    }
    return true;
}

static bool load(Engine *engine, const Pattern *pattern, Error *error) {
    Tube *tube = (Tube *)engine;
    return cover(tube, pattern_bounds(pattern), error) &&
           tube->board->methods->load(tube->board, pattern, error);
}

static bool write_cells(Engine *engine, const Block *cells, int64_t x, int64_t y, PasteMode mode,
                        Error *error) {
    Tube *tube = (Tube *)engine;
    return cover(tube, (Rect){x, y, cells->width, cells->height}, error) &&
           tube->board->methods->write(tube->board, cells, x, y, mode, error);
}

static bool erase(Engine *engine, Rect area, Error *error) {
    Engine *board = ((Tube *)engine)->board;
    return board->methods->erase(board, area, error);
}

static bool read_cells(Engine *engine, Viewport viewport, Block *picture, Error *error) {
    Engine *board = ((Tube *)engine)->board;
    return board->methods->read(board, viewport, picture, error);
}

static Pattern *snapshot(Engine *engine, Error *error) {
    Engine *board = ((Tube *)engine)->board;
    return board->methods->snapshot(board, error);
}

static bool find_digest(Engine *engine, Digest *digest, Error *error) {
    Pattern *cells = snapshot(engine, error);
    if (!cells) return false;
    *digest = pattern_digest(cells);
    pattern_release(cells);
    return true;
}

static void destroy(Engine *engine) {
    engine_destroy(((Tube *)engine)->board);
    memory_free(engine);
}

static const EngineMethods METHODS = {
    .advance = advance,
    .load = load,
    .write = write_cells,
    .erase = erase,
    .read = read_cells,
    .snapshot = snapshot,
    .census = take_census,
    .digest = find_digest,
    .destroy = destroy,
};

Engine *tube_create(Kernel *kernel, const Grid *grid, Error *error) {
    Tube *tube = memory_new(1, sizeof *tube, error);
    if (!tube) return NULL;
    *tube = (Tube){.engine = {&METHODS, kernel, 0}, .grid = *grid};
    tube->board = create_board(tube, tube->extent, error);
    if (tube->board) return &tube->engine;
    memory_free(tube);
    return NULL;
}
