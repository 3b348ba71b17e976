#include "engine/plane/visit.h"

#include "base/memory.h"
#include "kernel/bulk.h"

enum { MAX_RANGE_IN_WINDOW = 2, MIN_PATCH_SIDE = 128 };

struct Visitor {
    Window window;
    Kernel *kernel;
    const Tiles *tiles;
    TileShape shape;
    Scratch *scratch;
    Block from, to; // for a patch: the tile at (patch_left, patch_top), and its surroundings
    int64_t patch_left, patch_top;
};

TileShape tile_shape_for(const Kernel *kernel) {
    int range = kernel_traits(kernel)->range;
    if (range <= MAX_RANGE_IN_WINDOW) return (TileShape){TILE_SIDE, TILE_MARGIN, TILE_MARGIN / range};
    return (TileShape){max64(MIN_PATCH_SIDE, 64 * ceil_div(range, 32)), range, 1};
}

AroundSet tile_shape_watchers(const TileShape *shape, Rect area) {
    if (rect_is_empty(area)) return 0;
    int64_t far = shape->side - shape->margin;
    AroundSet row = (area.x < shape->margin ? 1U : 0) | 2U | (area.x + area.width > far ? 4U : 0);
    return (area.y < shape->margin ? row : 0) | row << 3 | (area.y + area.height > far ? row << 6 : 0);
}

static bool uses_window(const Visitor *visitor) {
    return visitor->shape.side == TILE_SIDE;
}

static bool create_patch(Visitor *visitor, Error *error) {
    visitor->patch_left = 64 * ceil_div(visitor->shape.margin, 64);
    int64_t width = visitor->shape.side + 2 * visitor->patch_left;
    visitor->patch_top = visitor->shape.margin + ceil_div(PATCH_SLACK_WORDS, width / 64);
    int64_t height = visitor->shape.side + 2 * visitor->patch_top;
    return block_create(&visitor->from, width, height, visitor->tiles->planes, error) &&
           block_create(&visitor->to, width, height, visitor->tiles->planes, error);
}

Visitor *visitor_create(Kernel *kernel, const Tiles *tiles, Error *error) {
    Visitor *visitor = memory_new_aligned(1, sizeof *visitor, error);
    if (!visitor) return NULL;
    visitor->kernel = kernel;
    visitor->tiles = tiles;
    visitor->shape = tile_shape_for(kernel);
    if (uses_window(visitor))
        visitor->scratch = scratch_create(kernel, 1, WINDOW_SIDE, error);
    else if (create_patch(visitor, error))
        visitor->scratch = scratch_create(kernel, visitor->from.stride, tiles->side, error);
    if (visitor->scratch) return visitor;
    visitor_destroy(visitor);
    return NULL;
}

void visitor_destroy(Visitor *visitor) {
    if (!visitor) return;
    scratch_destroy(visitor->scratch);
    block_destroy(&visitor->from);
    block_destroy(&visitor->to);
    memory_free(visitor);
}

static bool visit_window(Visitor *visitor, Visit *visit, Place place, int generations, Error *error) {
    const Bulk *bulk = kernel_bulk(visitor->kernel);
    const Tile *tile = visit->tile;
    size_t planes = (size_t)visitor->tiles->planes;
    for (size_t plane = 0; plane < planes; plane++) {
        const uint64_t *around[AROUND];
        for (int index = 0; index < AROUND; index++)
            around[index] = tile->around[index]->cells + plane * TILE_SIDE;
        bulk->gather_window(visitor->window.rows[plane], around);
    }
    place.x -= TILE_MARGIN, place.y -= TILE_MARGIN;
    if (!kernel_step_window(visitor->kernel, &visitor->window, WINDOW_SIDE, WINDOW_SIDE, generations, place,
                            visitor->scratch, error))
        return false;

    unsigned found = 0;
    for (size_t plane = 0; plane < planes; plane++)
        found |= bulk->scatter_window(visitor->window.rows[plane], tile->cells + plane * TILE_SIDE,
                                      tile->next + plane * TILE_SIDE);
    visit->is_live = found & SCATTER_IS_LIVE;
    visit->sees_change = found & ~(unsigned)SCATTER_IS_LIVE;
    return true;
}

// The bounds of the cells that differ, found in the room of the patch.
static Rect changed_area(Visitor *visitor, const Tile *tile) {
    Block difference = tiles_block(visitor->tiles, visitor->to.words);
    for (size_t word = 0; word < difference.plane_stride * (size_t)difference.planes; word++)
        difference.words[word] = tile->cells[word] ^ tile->next[word];
    return block_bounds(&difference);
}

static bool visit_patch(Visitor *visitor, Visit *visit, Place place, Error *error) {
    int64_t side = visitor->shape.side, left = visitor->patch_left, top = visitor->patch_top;
    for (int index = 0; index < AROUND; index++) {
        Block cells = tiles_block(visitor->tiles, visit->tile->around[index]->cells);
        block_paste(&visitor->from, left + (index % 3 - 1) * side, top + (index / 3 - 1) * side, &cells,
                    block_rect(&cells), PASTE_ALL);
    }
    Patch patch = {
        .from = block_row(&visitor->from, 0, top) + left / 64,
        .to = block_row(&visitor->to, 0, top) + left / 64,
        .stride = visitor->from.stride,
        .plane_stride = visitor->from.plane_stride,
        .width = side,
        .rows = side,
        .place = place,
    };
    if (!kernel_step(visitor->kernel, &patch, visitor->scratch, error)) return false;

    Block next = tiles_block(visitor->tiles, visit->tile->next);
    block_paste(&next, 0, 0, &visitor->to, (Rect){left, top, side, side}, PASTE_ALL);
    visit->is_live = !rect_is_empty(block_bounds(&next));
    visit->sees_change = tile_shape_watchers(&visitor->shape, changed_area(visitor, visit->tile));
    return true;
}

bool visitor_visit(Visitor *visitor, Visit *visits, size_t count, int64_t generation, int generations,
                   Error *error) {
    for (Visit *visit = visits; visit < visits + count; visit++) {
        Rect rect = tiles_rect(visitor->tiles, visit->tile);
        Place place = {rect.x, rect.y, generation};
        if (!(uses_window(visitor) ? visit_window(visitor, visit, place, generations, error)
                                   : visit_patch(visitor, visit, place, error)))
            return false;
    }
    return true;
}
