// Takes the slabs through their generations: see board.h.
#include <string.h>

#include "base/pool.h"
#include "engine/grid/edges.h"
#include "engine/grid/fold.h"

typedef struct Pass {
    Board *board;
    int generations;
    bool has_failed; // only a kernel that learns can fail, and it has one slab
    Error *error;
} Pass;

// Some rows of a slab, and where the spare rows hold them.
typedef struct Rows {
    int64_t top, bottom, spare_top;
} Rows;

// Makes those rows of generation `done + 1`.
static bool step_rows(const Pass *pass, const Slab *slab, int done, Rows rows) {
    const Board *board = pass->board;
    const Block *from = done % 2 ? &slab->spare : &slab->cells, *to = done % 2 ? &slab->cells : &slab->spare;
    int64_t from_top = done % 2 ? rows.spare_top : rows.top, to_top = done % 2 ? rows.top : rows.spare_top;
    int64_t count = rows.bottom - rows.top;
    Patch patch = {
        .from = block_row(from, 0, from_top),
        .to = block_row(to, 0, to_top),
        .stride = from->stride,
        .plane_stride = from->plane_stride,
        .width = from->width,
        .rows = count,
        .place = {board->x, board->y + slab->top + rows.top, board->engine.generation + done},
        .form = board->form,
    };
    if (!kernel_step(board->engine.kernel, &patch, slab->scratch, pass->error)) return false;
    if (rows.top < 0 || rows.bottom > slab->cells.height)
        edges_clear_outside(board, to, to_top, slab->top + rows.top, count);
    if (board->has_plain_edges) edges_fill_margins(board, to, to_top, to_top + count);
    return true;
}

static void move_rows(const Block *to, int64_t to_top, const Block *from, int64_t from_top, int64_t count) {
    for (int plane = 0; plane < to->planes && count > 0; plane++)
        memmove(block_row(to, plane, to_top), block_row(from, plane, from_top),
                (size_t)count * to->stride * sizeof(uint64_t));
}

static void fill_first_margins(const Board *board, const Block *cells, int64_t halo) {
    if (board->has_stale_margins) edges_fill_margins(board, cells, 0, cells->height);
    edges_fill_margins(board, cells, -halo, 0);
    edges_fill_margins(board, cells, cells->height, cells->height + halo);
}

// The part of a chunk, `behind` rows behind the front, that lies within `halo` of the slab.
static Rows chunk_at(const Pass *pass, const Slab *slab, int64_t front, int64_t behind, int64_t halo) {
    int64_t top = max64(front - behind, -halo);
    return (Rows){top, min64(front - behind + pass->board->chunk_rows, slab->cells.height + halo),
                  top - front + board_trail(pass->board, pass->generations)};
}

static bool step_chunk(const Pass *pass, const Slab *slab, int64_t front) {
    int64_t range = pass->board->range;
    for (int done = 0; done < pass->generations; done++) {
        Rows rows = chunk_at(pass, slab, front, done * range, (pass->generations - done - 1) * range);
        if (rows.top < rows.bottom && !step_rows(pass, slab, done, rows)) return false;
    }
    if (pass->generations % 2 == 0) return true;
    // One row further behind than a step, since a row ends with the left margin of the next.
    Rows rows = chunk_at(pass, slab, front, pass->generations * range + 1, 0);
    move_rows(&slab->cells, rows.top, &slab->spare, rows.spare_top, rows.bottom - rows.top);
    return true;
}

static void pass_through_slab(void *context, int part) {
    Pass *pass = context;
    const Board *board = pass->board;
    const Slab *slab = &board->slabs[part];
    int64_t halo = (int64_t)pass->generations * board->range, end = slab->cells.height + halo + 1;
    if (board->has_plain_edges) fill_first_margins(board, &slab->cells, halo);
    for (int64_t front = board->range - halo; front < end; front += board->chunk_rows) {
        if (!step_chunk(pass, slab, front)) {
            pass->has_failed = true;
            return;
        }
        if (front + board->chunk_rows < end)
            move_rows(&slab->spare, 0, &slab->spare, board->chunk_rows,
                      board_trail(board, pass->generations));
    }
}

static void fetch_halos(void *context, int part) {
    const Pass *pass = context;
    edges_fetch_halos(pass->board, &pass->board->slabs[part],
                      (int64_t)pass->generations * pass->board->range);
}

// Gives the generations made, or 0 on failure.
static int run_pass(Board *board, int64_t most, Error *error) {
    Pass pass = {.board = board, .generations = (int)min64(most, board->depth), .error = error};

    pool_run(board->slab_count, fetch_halos, &pass);
    for (int index = 0; !board->has_plain_edges && index < board->slab_count; index++)
        edges_resolve(board, &board->slabs[index]);
    pool_run(board->slab_count, pass_through_slab, &pass);
    if (pass.has_failed) return 0;

    board->has_stale_margins = false;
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
