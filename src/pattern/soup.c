// A cell tosses a coin until heads, and then takes the density's binary digit of that rank: it is alive with
// just that chance. One random word is a toss for 64 cells, and about eight settle them all.
// What a seed gives is a public promise: never change it.
#include "pattern/soup.h"

#include <inttypes.h>
#include <math.h>

#include "base/memory.h"
#include "base/poll.h"
#include "base/random.h"
#include "pattern/builder.h"
#include "pattern/grid.h"

enum {
    DRAW_BITS = 32,
    USUAL_BITS = 10, // drawing these without asking whether all is decided saves mispredicted branches
    BAND_ROWS = 64,
};

const char *const SYMMETRY_NAMES[] = {"C1", "C2", "C4", "D2", "D4", "D8", NULL};

bool soup_check(const Soup *soup, Error *error) {
    if (min64(soup->width, soup->height) < 0 || max64(soup->width, soup->height) > GRID_MAX_SIDE)
        return fail(error,
                    "a soup's width and height must be from 0 to %" PRId64 ", not %" PRId64 " x %" PRId64,
                    GRID_MAX_SIDE, soup->width, soup->height);
    if (!(soup->density >= 0 && soup->density <= 1))
        return fail(error, "a soup's density must be from 0 to 1, not %g", soup->density);
    if ((soup->symmetry == SYMMETRY_C4 || soup->symmetry == SYMMETRY_D8) && soup->width != soup->height)
        return fail(error, "a soup with symmetry %s must be square, not %" PRId64 " x %" PRId64,
                    SYMMETRY_NAMES[soup->symmetry], soup->width, soup->height);
    return true;
}

typedef struct Draws {
    uint64_t key;
    bool is_full;
    int bits;                    // of the density, without its trailing zeros
    uint64_t density[DRAW_BITS]; // each bit, highest first, across a word
} Draws;

static Draws draws_for(const Soup *soup) {
    uint64_t threshold = (uint64_t)llround(ldexp(soup->density, DRAW_BITS));
    Draws draws = {.key = random_key(soup->seed, RANDOM_SOUP), .is_full = threshold >> DRAW_BITS};
    for (uint32_t rest = (uint32_t)threshold; rest; rest <<= 1)
        draws.density[draws.bits++] = -(uint64_t)(rest >> (DRAW_BITS - 1));
    return draws;
}

// The generator is wyrand, which takes half the time of random_at.
static inline uint64_t take_heads(uint64_t *undecided, uint64_t row_key, int64_t toss) {
    uint64_t counter = row_key + (uint64_t)toss * 0xa0761d6478bd642fU;
    Uint128 product = (Uint128)counter * (counter ^ 0xe7037ed1a0b428dbU);
    uint64_t heads = *undecided & ((uint64_t)(product >> 64) ^ (uint64_t)product);
    *undecided ^= heads;
    return heads;
}

// The live ones among the `wanted` cells of a word in a soup with no symmetry.
static inline uint64_t draw_word(const Draws *draws, uint64_t row_key, int64_t word, uint64_t wanted,
                                 int unasked_bits) {
    uint64_t live = draws->is_full ? wanted : 0;
    int64_t first = word * DRAW_BITS;
    int bit = 0;
#pragma GCC unroll 16
    for (; bit < unasked_bits; bit++) live |= take_heads(&wanted, row_key, first + bit) & draws->density[bit];
    for (; wanted && bit < draws->bits; bit++)
        live |= take_heads(&wanted, row_key, first + bit) & draws->density[bit];
    return live;
}

typedef struct Cell {
    int64_t x, y;
} Cell;

static Cell earlier(Cell a, Cell b) {
    return a.y < b.y || (a.y == b.y && a.x <= b.x) ? a : b;
}

// The first, in reading order, of the cells that the symmetry makes equal to this one.
static Cell first_image(const Soup *soup, Cell cell) {
    Cell opposite = {soup->width - 1 - cell.x, soup->height - 1 - cell.y};
    Cell nearest = {min64(cell.x, opposite.x), min64(cell.y, opposite.y)};
    switch (soup->symmetry) {
    case SYMMETRY_C2: return earlier(cell, opposite);
    case SYMMETRY_C4:
        return earlier(earlier(cell, opposite),
                       earlier((Cell){opposite.y, cell.x}, (Cell){cell.y, opposite.x}));
    case SYMMETRY_D2: return (Cell){nearest.x, cell.y};
    case SYMMETRY_D4: return nearest;
    case SYMMETRY_D8: return earlier(nearest, (Cell){nearest.y, nearest.x});
    default: return cell;
    }
}

static uint64_t draw_symmetric_word(const Soup *soup, const Draws *draws, int64_t word, int64_t y) {
    uint64_t live = 0;
    for (int64_t x = 64 * word; x < min64(64 * (word + 1), soup->width); x++) {
        Cell image = first_image(soup, (Cell){x, y});
        uint64_t row_key = random_at(draws->key, (uint64_t)image.y);
        if (draw_word(draws, row_key, image.x / 64, (uint64_t)1 << (image.x % 64), 0))
            live |= (uint64_t)1 << (x % 64);
    }
    return live;
}

void soup_fill(const Soup *soup, int64_t first_row, Block *rows) {
    Draws draws = draws_for(soup);
    for (int64_t y = first_row; y < first_row + rows->height; y++) {
        uint64_t *row = block_row(rows, 0, y - first_row), row_key = random_at(draws.key, (uint64_t)y);
        for (int64_t word = 0; 64 * word < soup->width; word++) {
            uint64_t wanted = low_bits(soup->width - 64 * word);
            uint64_t live = soup->symmetry != SYMMETRY_C1 ? draw_symmetric_word(soup, &draws, word, y)
                            : draws.bits >= USUAL_BITS ? draw_word(&draws, row_key, word, wanted, USUAL_BITS)
                                                       : draw_word(&draws, row_key, word, wanted, 0);
            // Not reading a whole word spares a fresh page its second fault.
            row[word] = wanted == UINT64_MAX ? live : (row[word] & ~wanted) | live;
        }
    }
}

static bool add_bands(const Soup *soup, PatternBuilder *builder, Block *band, Error *error) {
    for (int64_t y = 0; y < soup->height; y += BAND_ROWS) {
        if (poll_should_stop(NULL)) return fail_as(error, ERROR_INTERRUPTED, "interrupted");
        band->height = min64(BAND_ROWS, soup->height - y);
        soup_fill(soup, y, band);
        if (!builder_add_block(builder, band, 0, y, error)) return false;
    }
    return true;
}

Pattern *soup_to_pattern(const Soup *soup, Error *error) {
    if (soup->width == 0 || soup->density == 0) return pattern_empty(error);
    // A soup hardly repeats itself, so one that would not fit as bare bits is refused before it is made.
    if ((Uint128)soup->width * (Uint128)soup->height / 8 > memory_limit()) {
        memory_fail_over_limit(error);
        return NULL;
    }
    Block band = {0};
    PatternBuilder *builder = builder_create(error);
    bool is_made = builder && block_create(&band, soup->width, min64(BAND_ROWS, soup->height), 1, error) &&
                   add_bands(soup, builder, &band, error);
    block_destroy(&band);
    if (is_made) return builder_finish(builder, error);
    builder_destroy(builder);
    return NULL;
}
