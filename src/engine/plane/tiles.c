#include "engine/plane/tiles.h"

#include <string.h>

#include "base/memory.h"
#include "base/random.h"

enum { FIRST_BUCKET_COUNT = 32, MAX_UNUSED = 32 };

static size_t words_in_tile(const Tiles *tiles) {
    return tiles->plane_words * (size_t)tiles->planes;
}

// A tile and its two generations are one allocation.
static Tile *allocate(const Tiles *tiles, Error *error) {
    size_t header = (sizeof(Tile) + MEMORY_ALIGNMENT - 1) / MEMORY_ALIGNMENT * MEMORY_ALIGNMENT;
    Tile *tile = memory_new_aligned(1, header + 2 * words_in_tile(tiles) * sizeof(uint64_t), error);
    if (!tile) return NULL;
    tile->cells = (void *)((char *)tile + header);
    tile->next = tile->cells + words_in_tile(tiles);
    return tile;
}

bool tiles_create(Tiles *tiles, int64_t side, int planes, Error *error) {
    *tiles = (Tiles){.side = side,
                     .planes = planes,
                     .stride = (size_t)ceil_div(side, 64),
                     .bucket_count = FIRST_BUCKET_COUNT};
    tiles->plane_words = tiles->stride * (size_t)side;
    tiles->vacant = allocate(tiles, error);
    tiles->buckets = tiles->vacant ? memory_new(tiles->bucket_count, sizeof(Tile *), error) : NULL;
    return tiles->buckets != NULL;
}

void tiles_destroy(Tiles *tiles) {
    for (size_t index = 0; index < tiles->count; index++) memory_free(tiles->all[index]);
    for (Tile *tile = tiles->unused, *next; tile; tile = next) {
        next = tile->next_in_bucket;
        memory_free(tile);
    }
    memory_free(tiles->vacant);
    memory_free(tiles->all);
    memory_free(tiles->buckets);
}

static Tile **bucket_of(const Tiles *tiles, int64_t column, int64_t row) {
    return &tiles->buckets[random_at((uint64_t)column, (uint64_t)row) & (tiles->bucket_count - 1)];
}

Tile *tiles_find(const Tiles *tiles, int64_t column, int64_t row) {
    Tile *tile = *bucket_of(tiles, column, row);
    while (tile && (tile->column != column || tile->row != row)) tile = tile->next_in_bucket;
    return tile;
}

static void put_in_bucket(Tiles *tiles, Tile *tile) {
    Tile **bucket = bucket_of(tiles, tile->column, tile->row);
    tile->next_in_bucket = *bucket;
    *bucket = tile;
}

static bool make_room(Tiles *tiles, Error *error) {
    if (!memory_reserve(&tiles->all, &tiles->capacity, tiles->count + 1, sizeof(Tile *), error)) return false;
    if (4 * tiles->count < tiles->bucket_count) return true;
    Tile **buckets = memory_new(2 * tiles->bucket_count, sizeof(Tile *), error);
    if (!buckets) return false;
    memory_free(tiles->buckets);
    tiles->buckets = buckets;
    tiles->bucket_count *= 2;
    for (size_t index = 0; index < tiles->count; index++) put_in_bucket(tiles, tiles->all[index]);
    return true;
}

static Tile *take_unused(Tiles *tiles) {
    Tile *tile = tiles->unused;
    tiles->unused = tile->next_in_bucket;
    tiles->unused_count--;
    memset(tile->cells, 0, words_in_tile(tiles) * sizeof(uint64_t));
    tile->woken_in = tile->move_factor = 0;
    tile_forget_measures(tile);
    return tile;
}

Tile *tiles_add(Tiles *tiles, int64_t column, int64_t row, Error *error) {
    if (!make_room(tiles, error)) return NULL;
    Tile *tile = tiles->unused ? take_unused(tiles) : allocate(tiles, error);
    if (!tile) return NULL;
    tile->column = column;
    tile->row = row;
    tile->index = tiles->count;
    tiles->all[tiles->count++] = tile;
    put_in_bucket(tiles, tile);
    for (int place = 0; place < AROUND; place++) {
        Tile *neighbor = tiles_find(tiles, column + place % 3 - 1, row + place / 3 - 1);
        tile->around[place] = neighbor ? neighbor : tiles->vacant;
        if (neighbor) neighbor->around[AROUND - 1 - place] = tile;
    }
    return tile;
}

void tiles_remove(Tiles *tiles, Tile *tile) {
    for (int place = 0; place < AROUND; place++)
        tile->around[place]->around[AROUND - 1 - place] = tiles->vacant;
    Tile **link = bucket_of(tiles, tile->column, tile->row);
    while (*link != tile) link = &(*link)->next_in_bucket;
    *link = tile->next_in_bucket;
    tiles->all[tile->index] = tiles->all[--tiles->count];
    tiles->all[tile->index]->index = tile->index;

    if (tiles->unused_count == MAX_UNUSED) {
        memory_free(tile);
        return;
    }
    tile->next_in_bucket = tiles->unused;
    tiles->unused = tile;
    tiles->unused_count++;
}
