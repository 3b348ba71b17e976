// Trades a board's cells with the rest of the program.
#include "engine/grid/grid_engine.h"

#include "base/memory.h"
#include "engine/grid/board.h"
#include "pattern/builder.h"

static Rect rect_of(const Board *board, const Slab *slab) {
    return (Rect){board->x, board->y + slab->top, slab->cells.width, slab->cells.height};
}

static bool write_cells(Engine *engine, const Block *cells, int64_t x, int64_t y, PasteMode mode,
                        Error *error) {
    (void)error;
    Board *board = (Board *)engine;
    for (Slab *slab = board->slabs; slab < board->slabs + board->slab_count; slab++)
        block_paste(&slab->cells, x - board->x, y - board->y - slab->top, cells, block_rect(cells), mode);
    board->has_stale_margins = true;
    return true;
}

static bool erase(Engine *engine, Rect area, Error *error) {
    (void)error;
    Board *board = (Board *)engine;
    for (Slab *slab = board->slabs; slab < board->slabs + board->slab_count; slab++) {
        Rect own = rect_of(board, slab), part = rect_intersection(area, own);
        block_clear_area(&slab->cells, (Rect){part.x - own.x, part.y - own.y, part.width, part.height});
    }
    board->has_stale_margins = true;
    return true;
}

static bool read_cells(Engine *engine, Viewport viewport, Block *picture, Error *error) {
    (void)error;
    const Board *board = (Board *)engine;
    block_clear(picture);
    for (const Slab *slab = board->slabs; slab < board->slabs + board->slab_count; slab++)
        block_draw(picture, viewport, &slab->cells, board->x, board->y + slab->top);
    return true;
}

static Pattern *snapshot(Engine *engine, Error *error) {
    const Board *board = (Board *)engine;
    PatternBuilder *builder = builder_create(error);
    for (const Slab *slab = board->slabs; builder && slab < board->slabs + board->slab_count; slab++) {
        if (builder_add_block(builder, &slab->cells, board->x, board->y + slab->top, error)) continue;
        builder_destroy(builder);
        return NULL;
    }
    return builder ? builder_finish(builder, error) : NULL;
}

static void destroy(Engine *engine) {
    board_destroy((Board *)engine);
    memory_free(engine);
}

static const EngineMethods METHODS = {
    .advance = board_advance,
    .load = engine_load_by_blocks,
    .write = write_cells,
    .erase = erase,
    .read = read_cells,
    .snapshot = snapshot,
    .census = board_census,
    .digest = board_hash,
    .destroy = destroy,
};

Engine *grid_engine_create(Kernel *kernel, const Grid *grid, int64_t x, int64_t y, Error *error) {
    Board *board = memory_new(1, sizeof *board, error);
    if (!board) return NULL;
    *board = (Board){.engine = {&METHODS, kernel, 0}, .grid = *grid, .x = x, .y = y};
    if (board_create(board, error)) return &board->engine;
    destroy(&board->engine);
    return NULL;
}
