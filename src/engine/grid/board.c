// Decides how a board is cut up, and finds it room.
#include "engine/grid/board.h"

#include "base/memory.h"
#include "base/pool.h"

enum {
    WORK_PER_SLAB = 1 << 20,   // cells times cost; with less, threads would spend their time meeting
    CHUNK_WORDS = 2048,        // a chunk and the room that it moves to fit the fastest cache
    MIN_CHUNK_ROWS = 16,       // a kernel sums two more rows than it steps
    CHUNK_ROWS_PER_RANGE = 12, // a wide kernel sums 2 * range more
    MAX_DEPTH = 8,
    MAX_COST_FOR_DEPTH = 32, // a slower kernel does not wait for memory
    ROWS_PER_SPARE_ROW = 8,  // depth may cost this little memory
};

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

    // A kernel that learns can fail in mid-step, so it must not touch the old generation.
    board->chunk_rows = traits->learns ? board->slab_rows : min64(chunk_rows, board->slab_rows);
    board->slide = board->chunk_rows + traits->range + 1;
    bool can_go_deep = board->has_plain_edges && !traits->uses_place && traits->cost <= MAX_COST_FOR_DEPTH;
    board->depth =
        can_go_deep ? (int)max64(1, min64(MAX_DEPTH, board->slab_rows / (ROWS_PER_SPARE_ROW * board->slide)))
                    : 1;
}

static bool create_slab(Board *board, Slab *slab, int64_t rows, Error *error) {
    size_t halo = (size_t)(board->depth * board->range + 1) * board->stride + PATCH_SLACK_WORDS;
    size_t plane_words = (size_t)(rows + board->depth * board->slide) * board->stride + 2 * halo;
    slab->buffer = memory_new_aligned(plane_words, (size_t)board->planes * sizeof(uint64_t), error);
    if (!slab->buffer) return false;
    slab->cells =
        (Block){slab->buffer + halo, board->grid.width, rows, board->planes, board->stride, plane_words};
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
