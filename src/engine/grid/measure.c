// Counts and hashes a board. Rows are taken in groups, margins and all, under a mask of their cells.
#include "base/memory.h"
#include "base/pool.h"
#include "base/random.h"
#include "engine/grid/board.h"
#include "kernel/bulk.h"

enum { GROUP_WORDS = 1024, GROUP_ROW_MULTIPLE = 8 };

static bool prepare(Board *board, Error *error) {
    if (board->cell_mask) return true;
    board->group_rows =
        max64(1, min64(GROUP_WORDS / (int64_t)board->stride / GROUP_ROW_MULTIPLE * GROUP_ROW_MULTIPLE,
                       board->slab_rows));
    size_t words = board->stride * (size_t)board->group_rows;
    board->cell_mask = memory_new_aligned(words, 2 * sizeof(uint64_t), error);
    if (!board->cell_mask) return false;
    board->hash_keys = board->cell_mask + words;
    for (size_t word = 0; word < words; word++) {
        board->cell_mask[word] = word < board->stride
                                     ? low_bits(max64(0, board->grid.width - 64 * (int64_t)word))
                                     : board->cell_mask[word - board->stride];
        board->hash_keys[word] = random_at(0, word);
    }
    return true;
}

static MaskedWords group_at(const Board *board, const Slab *slab, int64_t y) {
    size_t rows = (size_t)min64(board->group_rows, slab->cells.height - y);
    return (MaskedWords){block_row(&slab->cells, 0, y), board->cell_mask, rows * board->stride,
                         slab->cells.plane_stride, board->planes};
}

static void count_slab(void *context, int part) {
    const Board *board = context;
    Slab *slab = &board->slabs[part];
    slab->measure = 0;
    for (int64_t y = 0; y < slab->cells.height; y += board->group_rows) {
        MaskedWords group = group_at(board, slab, y);
        slab->measure += kernel_bulk(board->engine.kernel)->count_live(&group);
    }
    slab->bounds = slab->measure ? block_bounds(&slab->cells) : (Rect){0};
}

static void hash_slab(void *context, int part) {
    const Board *board = context;
    Slab *slab = &board->slabs[part];
    slab->measure = 0;
    for (int64_t y = 0; y < slab->cells.height; y += board->group_rows) {
        MaskedWords group = group_at(board, slab, y);
        slab->measure =
            random_mix(slab->measure) + kernel_bulk(board->engine.kernel)->hash(&group, board->hash_keys);
    }
}

bool board_census(Engine *engine, Census *census, Error *error) {
    Board *board = (Board *)engine;
    if (!prepare(board, error)) return false;
    pool_run(board->slab_count, count_slab, board);
    *census = (Census){0};
    for (const Slab *slab = board->slabs; slab < board->slabs + board->slab_count; slab++) {
        Rect bounds = {board->x + slab->bounds.x, board->y + slab->top + slab->bounds.y, slab->bounds.width,
                       slab->bounds.height};
        census->population += slab->measure;
        census->bounds = rect_union(census->bounds, bounds);
    }
    return true;
}

bool board_hash(Engine *engine, Digest *hash, Error *error) {
    Board *board = (Board *)engine;
    if (!prepare(board, error)) return false;
    pool_run(board->slab_count, hash_slab, board);
    *hash = 0;
    for (int index = 0; index < board->slab_count; index++)
        *hash = random_mix(*hash) + board->slabs[index].measure;
    return true;
}
