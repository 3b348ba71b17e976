// Slides the slabs through their generations: see board.h.
#include "base/pool.h"
#include "engine/grid/edges.h"
#include "engine/grid/fold.h"

typedef struct Pass {
    Board *board;
    int generations;
    bool goes_up;
    bool has_failed; // only a kernel that learns can fail, and it has one slab
    Error *error;
} Pass;

// The slab as it lies after this many of the pass's generations.
static Block cells_after(const Pass *pass, const Slab *slab, int generations) {
    Block cells = slab->cells;
    cells.words = block_row(&cells, 0, (pass->goes_up ? -generations : generations) * pass->board->slide);
    return cells;
}

// Makes rows `top` up to `bottom` of generation `done + 1`.
static bool step_rows(const Pass *pass, const Slab *slab, int done, int64_t top, int64_t bottom) {
    const Board *board = pass->board;
    Block from = cells_after(pass, slab, done), to = cells_after(pass, slab, done + 1);
    Patch patch = {
        .from = block_row(&from, 0, top),
        .to = block_row(&to, 0, top),
        .stride = from.stride,
        .plane_stride = from.plane_stride,
        .width = from.width,
        .rows = bottom - top,
        .place = {board->x, board->y + slab->top + top, board->engine.generation + done},
        .form = board->form,
    };
    if (!kernel_step(board->engine.kernel, &patch, slab->scratch, pass->error)) return false;
    if (top < 0 || bottom > from.height) edges_clear_outside(board, slab, &to, top, bottom);
    if (board->has_plain_edges) edges_fill_margins(board, &to, top, bottom);
    return true;
}

static void fill_first_margins(const Board *board, const Block *cells, int64_t halo) {
    if (board->has_stale_margins) edges_fill_margins(board, cells, 0, cells->height);
    edges_fill_margins(board, cells, -halo, 0);
    edges_fill_margins(board, cells, cells->height, cells->height + halo);
}

static void slide_slab(void *context, int part) {
    Pass *pass = context;
    const Board *board = pass->board;
    Slab *slab = &board->slabs[part];
    int64_t height = slab->cells.height, range = board->range, halo = pass->generations * range;
    if (board->has_plain_edges) fill_first_margins(board, &slab->cells, halo);

    // Rows are counted from the leading end. Each generation trails the last by `range` and needs less halo.
    for (int64_t front = range - halo; front < height + halo - range; front += board->chunk_rows) {
        for (int done = 0; done < pass->generations; done++) {
            int64_t needed = halo - (done + 1) * range, start = front - done * range;
            int64_t first = max64(start, -needed), end = min64(start + board->chunk_rows, height + needed);
            if (first >= end || step_rows(pass, slab, done, pass->goes_up ? first : height - end,
                                          pass->goes_up ? end : height - first))
                continue;
            pass->has_failed = true;
            return;
        }
    }
    slab->cells = cells_after(pass, slab, pass->generations);
}

static void fetch_halos(void *context, int part) {
    const Pass *pass = context;
    edges_fetch_halos(pass->board, &pass->board->slabs[part],
                      (int64_t)pass->generations * pass->board->range);
}

// Gives the generations made, or 0 on failure.
static int run_pass(Board *board, int64_t most, Error *error) {
    int64_t room_below = board->depth - board->room_above;
    Pass pass = {.board = board, .goes_up = board->room_above > room_below, .error = error};
    pass.generations = (int)min64(most, max64(board->room_above, room_below));

    pool_run(board->slab_count, fetch_halos, &pass);
    for (int index = 0; !board->has_plain_edges && index < board->slab_count; index++)
        edges_resolve(board, &board->slabs[index]);
    pool_run(board->slab_count, slide_slab, &pass);
    if (pass.has_failed) return 0;

    board->has_stale_margins = false;
    board->room_above += pass.goes_up ? -pass.generations : pass.generations;
    board->engine.generation += pass.generations;
    return pass.generations;
}

static bool run_passes(Board *board, int64_t end, const Poll *poll, Error *error) {
    Engine *engine = &board->engine;
    // A tiny board's time goes on its margins.
    double work = 0, work_per_generation = (double)(board->grid.width + 256) *
                                           (double)(board->grid.height + 64) *
                                           kernel_traits(engine->kernel)->cost;
    while (engine->generation < end) {
        if (work > WORK_BETWEEN_POLLS) {
            if (poll_should_stop(poll)) break;
            work = 0;
        }
        int generations = run_pass(board, end - engine->generation, error);
        if (generations == 0) return false;
        work += generations * work_per_generation;
    }
    return true;
}

bool board_advance(Engine *engine, int64_t end, const Poll *poll, Error *error) {
    Board *board = (Board *)engine;
    if (board->grid.width == 0 || board->grid.height == 0) engine->generation = end;
    bool folds = fold_pays(board, end - engine->generation);
    if (folds) fold_board(board, ROWS_FOLDED);
    bool ok = run_passes(board, end, poll, error);
    if (folds) fold_board(board, ROWS_HAVE_MARGINS);
    return ok;
}
