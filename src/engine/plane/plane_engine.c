// Trades the plane's cells with the rest of the program.
#include "engine/plane/plane_engine.h"

#include "base/memory.h"
#include "engine/plane/plane.h"
#include "kernel/bulk.h"
#include "pattern/builder.h"

// The columns and rows of the tiles that `area` touches.
static Rect tiles_under(const Tiles *tiles, Rect area) {
    if (rect_is_empty(area)) return (Rect){0};
    int64_t column = floor_div(area.x, tiles->side), row = floor_div(area.y, tiles->side);
    return (Rect){column, row, ceil_div(area.x + area.width, tiles->side) - column,
                  ceil_div(area.y + area.height, tiles->side) - row};
}

static bool has_live_cells(const Block *cells, Rect area) {
    area = rect_intersection(area, block_rect(cells));
    for (int64_t y = area.y; y < area.y + area.height; y++)
        for (int64_t x = area.x; x < area.x + area.width; x += 64)
            if (block_live_bits(cells, x, y, min64(64, area.x + area.width - x))) return true;
    return false;
}

static bool write_cells(Engine *engine, const Block *cells, int64_t x, int64_t y, PasteMode mode,
                        Error *error) {
    Plane *plane = (Plane *)engine;
    Tiles *tiles = &plane->tiles;
    plane->round_length = 0;
    Rect under = tiles_under(tiles, (Rect){x, y, cells->width, cells->height});
    for (int64_t row = under.y; row < under.y + under.height; row++) {
        for (int64_t column = under.x; column < under.x + under.width; column++) {
            Rect part = {column * tiles->side - x, row * tiles->side - y, tiles->side, tiles->side};
            Tile *tile = tiles_find(tiles, column, row);
            if (!tile && !has_live_cells(cells, part)) continue;
            if (!tile) tile = tiles_add(tiles, column, row, error);
            if (!tile) return false;
            Block block = tiles_block(tiles, tile->cells);
            block_paste(&block, 0, 0, cells, part, mode);
            tile_forget_measures(tile);
        }
    }
    return true;
}

typedef void TileAction(const Tiles *tiles, Tile *tile, void *context);

// Looks up each place or goes through all the tiles, whichever is quicker.
static void each_tile_under(const Tiles *tiles, Rect area, TileAction *act, void *context) {
    Rect under = tiles_under(tiles, area);
    if ((Int128)under.width * under.height > (Int128)tiles->count) {
        for (size_t index = 0; index < tiles->count; index++)
            if (rect_contains(under, (Rect){tiles->all[index]->column, tiles->all[index]->row, 1, 1}))
                act(tiles, tiles->all[index], context);
        return;
    }
    for (int64_t row = under.y; row < under.y + under.height; row++) {
        for (int64_t column = under.x; column < under.x + under.width; column++) {
            Tile *tile = tiles_find(tiles, column, row);
            if (tile) act(tiles, tile, context);
        }
    }
}

static void erase_tile(const Tiles *tiles, Tile *tile, void *area) {
    Rect own = tiles_rect(tiles, tile), part = rect_intersection(*(Rect *)area, own);
    Block block = tiles_block(tiles, tile->cells);
    block_clear_area(&block, (Rect){part.x - own.x, part.y - own.y, part.width, part.height});
    tile_forget_measures(tile);
}

static bool erase(Engine *engine, Rect area, Error *error) {
    (void)error;
    Plane *plane = (Plane *)engine;
    plane->round_length = 0;
    each_tile_under(&plane->tiles, area, erase_tile, &area);
    return true;
}

typedef struct Reading {
    Viewport viewport;
    Block *picture;
} Reading;

static void draw_tile(const Tiles *tiles, Tile *tile, void *context) {
    const Reading *reading = context;
    Block block = tiles_block(tiles, tile->cells);
    block_draw(reading->picture, reading->viewport, &block, tile->column * tiles->side,
               tile->row * tiles->side);
}

static bool read_cells(Engine *engine, Viewport viewport, Block *picture, Error *error) {
    (void)error;
    block_clear(picture);
    each_tile_under(&((Plane *)engine)->tiles, viewport_cells(viewport, picture->width, picture->height),
                    draw_tile, &(Reading){viewport, picture});
    return true;
}

static Pattern *snapshot(Engine *engine, Error *error) {
    const Tiles *tiles = &((Plane *)engine)->tiles;
    PatternBuilder *builder = builder_create(error);
    for (size_t index = 0; builder && index < tiles->count; index++) {
        Block block = tiles_block(tiles, tiles->all[index]->cells);
        Rect rect = tiles_rect(tiles, tiles->all[index]);
        if (builder_add_block(builder, &block, rect.x, rect.y, error)) continue;
        builder_destroy(builder);
        return NULL;
    }
    return builder ? builder_finish(builder, error) : NULL;
}

void plane_count_tile(const Plane *plane, Tile *tile) {
    if (tile->is_counted) return;
    Block block = tiles_block(&plane->tiles, tile->cells);
    MaskedWords words = {tile->cells, NULL, block.plane_stride, block.plane_stride, block.planes};
    tile->population = (uint32_t)kernel_bulk(plane->engine.kernel)->count_live(&words);
    tile->bounds = tile->population ? block_bounds(&block) : (Rect){0};
    tile->is_counted = true;
}

static bool take_census(Engine *engine, Census *census, Error *error) {
    (void)error;
    const Plane *plane = (Plane *)engine;
    *census = (Census){0};
    for (size_t index = 0; index < plane->tiles.count; index++) {
        Tile *tile = plane->tiles.all[index];
        plane_count_tile(plane, tile);
        Rect own = tiles_rect(&plane->tiles, tile);
        census->population += tile->population;
        census->bounds = rect_union(census->bounds, (Rect){own.x + tile->bounds.x, own.y + tile->bounds.y,
                                                           tile->bounds.width, tile->bounds.height});
    }
    return true;
}

static bool find_digest(Engine *engine, Digest *digest, Error *error) {
    (void)error;
    const Tiles *tiles = &((Plane *)engine)->tiles;
    *digest = 0;
    for (size_t index = 0; index < tiles->count; index++) {
        Tile *tile = tiles->all[index];
        if (!tile->move_factor)
            tile->move_factor = digest_move_factor(tile->column * tiles->side, tile->row * tiles->side);
        if (!tile->is_digested) {
            Block block = tiles_block(tiles, tile->cells);
            tile->digest = digest_multiply(digest_of_block(&block), tile->move_factor);
            tile->is_digested = true;
        }
        *digest = digest_add(*digest, tile->digest);
    }
    return true;
}

static void destroy(Engine *engine) {
    Plane *plane = (Plane *)engine;
    for (size_t index = 0; index < plane->visitor_count; index++) visitor_destroy(plane->visitors[index]);
    memory_free(plane->visitors);
    memory_free(plane->waking.visits);
    memory_free(plane->next_waking.visits);
    tiles_destroy(&plane->tiles);
    memory_free(plane);
}

static const EngineMethods METHODS = {
    .advance = plane_advance,
    .load = engine_load_by_blocks,
    .write = write_cells,
    .erase = erase,
    .read = read_cells,
    .snapshot = snapshot,
    .census = take_census,
    .digest = find_digest,
    .destroy = destroy,
};

Engine *plane_engine_create(Kernel *kernel, Error *error) {
    Plane *plane = memory_new(1, sizeof *plane, error);
    if (!plane) return NULL;
    *plane = (Plane){.engine = {&METHODS, kernel, 0}, .shape = tile_shape_for(kernel)};
    if (tiles_create(&plane->tiles, plane->shape.side, kernel_traits(kernel)->planes, error))
        return &plane->engine;
    destroy(&plane->engine);
    return NULL;
}
