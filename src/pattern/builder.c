// Short runs gather in dense tiles, which go into the tree in batches. Long runs and blocks go straight
// there.
#include "pattern/builder.h"

#include "base/memory.h"
#include "pattern/tree/tree.h"

enum {
    LONG_RUN = 1024,
    MOST_TILE_BYTES = 4 << 20,
    FIRST_COLLECTION = 1 << 16, // nodes
};

typedef struct Tile {
    int64_t corner[2];
    uint64_t rows[]; // each plane's CANVAS_SIDE in turn
} Tile;

struct PatternBuilder {
    Tree tree;
    Table tiles;  // their cells are later than the tree's
    Tile *latest; // or NULL
    size_t next_collection;
};

static int planes_of(const PatternBuilder *builder) {
    return builder->tree.forest->shape.planes;
}

static Table tiles_of(int planes) {
    return table_of(sizeof(Tile), sizeof(Tile) + (size_t)planes * CANVAS_SIDE * sizeof(uint64_t));
}

PatternBuilder *builder_create(Error *error) {
    PatternBuilder *builder = memory_new(1, sizeof *builder, error);
    if (!builder) return NULL;
    builder->tree = tree_centered(pattern_forest(1, error), 0, 0);
    builder->tiles = tiles_of(1);
    builder->next_collection = FIRST_COLLECTION;
    if (builder->tree.forest) return builder;
    builder_destroy(builder);
    return NULL;
}

void builder_destroy(PatternBuilder *builder) {
    if (!builder) return;
    forest_destroy(builder->tree.forest);
    table_clear(&builder->tiles);
    memory_free(builder);
}

// Each edit leaves the old path to its cells behind.
static void collect_if_due(PatternBuilder *builder) {
    Tree *tree = &builder->tree;
    if (forest_node_count(tree->forest) < builder->next_collection) return;
    forest_collect(tree->forest, &tree->root, 1);
    builder->next_collection = 3 * forest_node_count(tree->forest) + FIRST_COLLECTION;
}

static bool write_block(PatternBuilder *builder, const Block *cells, int64_t x, int64_t y, Error *error) {
    collect_if_due(builder);
    return tree_write(&builder->tree, cells, x, y, PASTE_LIVE, error);
}

static bool flush_tiles(PatternBuilder *builder, Error *error) {
    for (uint32_t number = 1; number < builder->tiles.count; number++) {
        Tile *tile = table_at(&builder->tiles, number);
        Block cells = {tile->rows, CANVAS_SIDE, CANVAS_SIDE, planes_of(builder), 1, CANVAS_SIDE};
        if (!write_block(builder, &cells, tile->corner[0], tile->corner[1], error)) return false;
    }
    table_clear(&builder->tiles);
    builder->latest = NULL;
    return true;
}

static bool make_room_for_state(PatternBuilder *builder, int state, Error *error) {
    if (state >> planes_of(builder) == 0) return true;
    if (!flush_tiles(builder, error)) return false;
    Tree wider = builder->tree;
    wider.forest = pattern_forest(planes_for_states(state + 1), error);
    if (!wider.forest || !tree_copy(&wider, &builder->tree, error)) {
        forest_destroy(wider.forest);
        return false;
    }
    forest_destroy(builder->tree.forest);
    builder->tree = wider;
    builder->tiles = tiles_of(planes_of(builder));
    return true;
}

static Tile *tile_holding(PatternBuilder *builder, int64_t x, int64_t y, Error *error) {
    int64_t corner[2] = {x & -CANVAS_SIDE, y & -CANVAS_SIDE};
    Tile *latest = builder->latest;
    if (latest && latest->corner[0] == corner[0] && latest->corner[1] == corner[1]) return latest;
    bool is_full = builder->tiles.count * builder->tiles.record_size > MOST_TILE_BYTES;
    if (is_full && !flush_tiles(builder, error)) return NULL;
    return builder->latest = table_put(&builder->tiles, corner, error);
}

// The cells lie in one tile. Bit i of word p is bit p of the state of cell (x + i, y).
static bool paint(PatternBuilder *builder, int64_t x, int64_t y, const uint64_t words[MAX_PLANES],
                  Error *error) {
    int planes = planes_of(builder);
    uint64_t live = 0;
    for (int plane = 0; plane < planes; plane++) live |= words[plane];
    if (!live) return true;
    Tile *tile = tile_holding(builder, x, y, error);
    if (!tile) return false;
    int64_t column = x - tile->corner[0];
    uint64_t *row = &tile->rows[y - tile->corner[1]];
    for (int plane = 0; plane < planes; plane++, row += CANVAS_SIDE)
        *row = (*row & ~(live << column)) | words[plane] << column;
    return true;
}

static int64_t cells_to_tile_end(int64_t x) {
    return CANVAS_SIDE - (x & (CANVAS_SIDE - 1));
}

bool builder_add_run(PatternBuilder *builder, int64_t x, int64_t y, int64_t length, int state, Error *error) {
    if (state == 0 || length <= 0) return true;
    if (!coordinates_check(x, y, error) || !coordinates_check((Int128)x + length - 1, y, error) ||
        !make_room_for_state(builder, state, error))
        return false;
    if (length >= LONG_RUN) {
        collect_if_due(builder);
        return flush_tiles(builder, error) &&
               tree_fill(&builder->tree, (Rect){x, y, length, 1}, state, error);
    }
    for (int64_t count; length > 0; x += count, length -= count) {
        count = min64(length, cells_to_tile_end(x));
        uint64_t words[MAX_PLANES];
        for (int plane = 0; plane < planes_of(builder); plane++)
            words[plane] = state >> plane & 1 ? low_bits(count) : 0;
        if (!paint(builder, x, y, words, error)) return false;
    }
    return true;
}

bool builder_add_words(PatternBuilder *builder, int64_t x, int64_t y, const uint64_t *words, int planes,
                       Error *error) {
    int64_t count = cells_to_tile_end(x);
    uint64_t live = 0, here[MAX_PLANES] = {0}, next[MAX_PLANES] = {0};
    int needed = 0;
    for (int plane = 0; plane < planes; plane++) {
        live |= words[plane];
        needed |= (words[plane] != 0) << plane;
        here[plane] = words[plane] & low_bits(count);
        next[plane] = words[plane] >> 1 >> (count - 1);
    }
    return !live || (coordinates_check((Int128)x + __builtin_ctzll(live), y, error) &&
                     coordinates_check((Int128)x + bit_length(live) - 1, y, error) &&
                     make_room_for_state(builder, needed, error) && paint(builder, x, y, here, error) &&
                     paint(builder, x + count, y, next, error));
}

bool builder_add_block(PatternBuilder *builder, const Block *cells, int64_t x, int64_t y, Error *error) {
    Rect live = block_bounds(cells);
    if (rect_is_empty(live)) return true;
    Int128 left = (Int128)x + live.x, top = (Int128)y + live.y;
    return coordinates_check(left, top, error) &&
           coordinates_check(left + live.width - 1, top + live.height - 1, error) &&
           make_room_for_state(builder, block_highest_state(cells), error) && flush_tiles(builder, error) &&
           write_block(builder, cells, x, y, error);
}

Pattern *builder_finish(PatternBuilder *builder, Error *error) {
    Pattern *pattern = NULL;
    if (flush_tiles(builder, error)) {
        pattern = pattern_adopt(builder->tree, error);
        builder->tree.forest = NULL;
    }
    builder_destroy(builder);
    return pattern;
}
