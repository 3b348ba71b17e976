// Decides how a board is cut up, and finds it room.
#include "engine/grid/board.h"

#include "base/memory.h"
#include "base/pool.h"

enum {
    WORK_PER_SLAB = 1 << 19,   // cells times cost; with less, threads would spend their time meeting
    CHUNK_WORDS = 1400,        // a chunk and the spare rows fit the fastest cache
    MIN_CHUNK_ROWS = 16,       // a kernel sums two more rows than it steps
    CHUNK_ROWS_PER_RANGE = 12, // a wide kernel sums 2 * range more
    MAX_DEPTH = 16,
    MAX_COST_FOR_DEPTH = 64, // a slower kernel does not wait for memory
    ROWS_PER_HALO_ROW = 32,  // since halos are stepped by both slabs
};

// For one slab, in cells times cost: about a tenth of a second, since a signal waits for the end of a pass.
#define MOST_WORK_IN_PASS ((int64_t)1 << 33)

static void plan_rows(Board *board, bool has_choice) {
    int64_t width = board->grid.width, words = ceil_div(width, 64);
    board->can_fold = has_choice && words >= FOLD_LEAST_WORDS;
    board->stride = (size_t)(board->can_fold ? words + 2 : ceil_div(width + 2 * (int64_t)board->range, 64));
    if (!has_choice || words > 1) return;
    // Margins would double the words of a board this narrow.
    board->form = grid_wraps_x(&board->grid) ? ROWS_BARE_WRAPPED : ROWS_BARE_DEAD;
    board->stride = 1;
}

static void plan(Board *board) {
    const KernelTraits *traits = kernel_traits(board->engine.kernel);
    const Grid *grid = &board->grid;
    board->range = traits->range;
    board->planes = traits->planes;
    board->has_plain_edges = grid->edges < EDGES_KLEIN && !grid->shift_x && !grid->shift_y;
    plan_rows(board, traits->takes_any_form && board->has_plain_edges);

    int64_t chunk_rows = max64(CHUNK_WORDS / (int64_t)board->stride,
                               max64(MIN_CHUNK_ROWS, (int64_t)CHUNK_ROWS_PER_RANGE * traits->range));
    int64_t slabs = min64(grid->width * grid->height / ceil_div(WORK_PER_SLAB, traits->cost),
                          grid->height / max64(MIN_CHUNK_ROWS, traits->range));
    board->slab_count = slabs < 2 || traits->learns ? 1 : (int)min64(slabs, pool_threads());
    board->slab_rows = max64(1, grid->height / board->slab_count);

    bool can_go_deep = board->has_plain_edges && !traits->uses_place && traits->cost <= MAX_COST_FOR_DEPTH;
    int64_t affordable = min64(board->slab_rows / ROWS_PER_HALO_ROW / traits->range,
                               MOST_WORK_IN_PASS / traits->cost / max64(1, grid->width * board->slab_rows)) /
                         2 * 2;
    board->depth = can_go_deep ? (int)max64(1, min64(MAX_DEPTH, affordable)) : 1;

    // A kernel that learns can fail in mid-step, so it must finish before any of the old generation goes.
    int64_t whole_pass = board->slab_rows + 2 * board_trail(board, board->depth);
    board->chunk_rows = traits->learns ? whole_pass : min64(chunk_rows, whole_pass);
}

static bool create_slab(Board *board, Slab *slab, int64_t rows, Error *error) {
    size_t stride = board->stride,
           halo = (size_t)(board->depth * board->range + 1) * stride + PATCH_SLACK_WORDS;
    int64_t spare_rows = board_trail(board, board->depth) + board->chunk_rows;
    size_t own_words = (size_t)rows * stride + 2 * halo;
    size_t plane_words = own_words + (size_t)(spare_rows + 1) * stride + PATCH_SLACK_WORDS;
    slab->buffer = memory_new_aligned(plane_words, (size_t)board->planes * sizeof(uint64_t), error);
    if (!slab->buffer) return false;
    slab->cells = slab->spare =
        (Block){slab->buffer + halo, board->grid.width, rows, board->planes, stride, plane_words};
    slab->spare.words = slab->buffer + own_words;
    slab->spare.height = spare_rows;
    slab->scratch = scratch_create(board->engine.kernel, board->stride, board->chunk_rows, error);
    return slab->scratch != NULL;
}

bool board_create(Board *board, Error *error) {
    plan(board);
    board->slabs = memory_new_aligned((size_t)board->slab_count, sizeof(Slab), error);
    for (int index = 0; board->slabs && index < board->slab_count; index++) {
        Slab *slab = &board->slabs[index];
        slab->top = index * board->slab_rows;
        if (!create_slab(board, slab,
                         index + 1 < board->slab_count ? board->slab_rows : board->grid.height - slab->top,
                         error))
            return false;
    }
    return board->slabs != NULL;
}

void board_destroy(Board *board) {
    for (int index = 0; board->slabs && index < board->slab_count; index++) {
        memory_free(board->slabs[index].buffer);
        scratch_destroy(board->slabs[index].scratch);
    }
    memory_free(board->slabs);
    memory_free(board->cell_mask);
}
