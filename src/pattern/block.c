#include "pattern/block.h"

#include <string.h>

#include "base/memory.h"
#include "pattern/bits.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "rows of words are also read as rows of bytes");

static size_t words_in_row(const Block *block) {
    return (size_t)ceil_div(block->width, 64);
}

bool block_create(Block *block, int64_t width, int64_t height, int planes, Error *error) {
    *block = (Block){.width = width, .height = height, .planes = planes};
    block->stride = words_in_row(block);
    if (__builtin_mul_overflow(block->stride, (size_t)height, &block->plane_stride))
        block->plane_stride = SIZE_MAX;
    block->words = memory_new(block->plane_stride, (size_t)planes * sizeof(uint64_t), error);
    if (!block->words) *block = (Block){0};
    return block->words != NULL;
}

void block_destroy(Block *block) {
    memory_free(block->words);
    *block = (Block){0};
}

void block_clear(Block *block) {
    size_t words = words_in_row(block);
    bool is_contiguous = words == block->stride;
    for (int plane = 0; plane < block->planes && words; plane++)
        for (int64_t y = 0; y < block->height; y += is_contiguous ? block->height : 1)
            memset(block_row(block, plane, y), 0,
                   words * sizeof(uint64_t) * (size_t)(is_contiguous ? block->height : 1));
}

// How many cells from x on, at most `most`, lie in x's word.
static int64_t span_in_word(int64_t x, int64_t most) {
    return min64(64 - (x & 63), most);
}

static void clear_bits(uint64_t *row, int64_t x, int64_t end) {
    for (int64_t count; x < end; x += count) {
        count = span_in_word(x, end - x);
        bits_store(row, x, count, 0);
    }
}

void block_clear_area(Block *block, Rect area) {
    area = rect_intersection(area, block_rect(block));
    for (int plane = 0; plane < block->planes; plane++)
        for (int64_t y = area.y; y < area.y + area.height; y++)
            clear_bits(block_row(block, plane, y), area.x, area.x + area.width);
}

int block_get(const Block *block, int64_t x, int64_t y) {
    int state = 0;
    for (int plane = 0; plane < block->planes; plane++)
        state |= (int)bits_load(block_row(block, plane, y), x, 1) << plane;
    return state;
}

void block_set(Block *block, int64_t x, int64_t y, int state) {
    for (int plane = 0; plane < block->planes; plane++)
        bits_store(block_row(block, plane, y), x, 1, (state >> plane) & 1);
}

void block_unpack_row(const Block *block, int64_t y, uint8_t *states) {
    for (int64_t x = 0; x < block->width; x += 8) {
        uint64_t bytes = 0;
        for (int plane = 0; plane < block->planes; plane++)
            bytes |= bits_to_bytes(block_row(block, plane, y)[x >> 6] >> (x & 63)) << plane;
        if (x + 8 <= block->width)
            memcpy(states + x, &bytes, 8);
        else
            memcpy(states + x, &bytes, (size_t)(block->width - x));
    }
}

void block_pack_row(Block *block, int64_t y, const uint8_t *states) {
    for (int64_t x = 0; x < block->width; x += 8) {
        int64_t count = min64(8, block->width - x);
        uint64_t bytes = 0;
        if (count == 8)
            memcpy(&bytes, states + x, 8);
        else
            memcpy(&bytes, states + x, (size_t)count);
        for (int plane = 0; plane < block->planes; plane++)
            bits_store(block_row(block, plane, y), x, count, bits_from_bytes(bytes >> plane));
    }
}

uint64_t block_live_bits(const Block *block, int64_t x, int64_t y, int64_t count) {
    uint64_t live = 0;
    for (int plane = 0; plane < block->planes; plane++)
        live |= bits_load(block_row(block, plane, y), x, count);
    return live;
}

static void copy_bits(uint64_t *to, int64_t x, const uint64_t *from, int64_t from_x, int64_t width) {
    for (int64_t count; width > 0; x += count, from_x += count, width -= count) {
        if (((x | from_x) & 63) == 0 && width >= 128) {
            count = width & ~63;
            memcpy(to + (x >> 6), from + (from_x >> 6), (size_t)count / 8);
        } else {
            count = span_in_word(x, width);
            bits_store(to, x, count, bits_load(from, from_x, count));
        }
    }
}

static void paste_all_of_row(Block *to, int64_t x, int64_t y, const Block *from, Rect row) {
    for (int plane = 0; plane < to->planes; plane++) {
        if (plane < from->planes)
            copy_bits(block_row(to, plane, y), x, block_row(from, plane, row.y), row.x, row.width);
        else
            clear_bits(block_row(to, plane, y), x, x + row.width);
    }
}

static void paste_live_of_row(Block *to, int64_t x, int64_t y, const Block *from, Rect row) {
    for (int64_t count; row.width > 0; x += count, row.x += count, row.width -= count) {
        count = span_in_word(x, row.width);
        uint64_t live = block_live_bits(from, row.x, row.y, count);
        for (int plane = 0; plane < to->planes && live; plane++) {
            uint64_t bits = plane < from->planes ? bits_load(block_row(from, plane, row.y), row.x, count) : 0;
            uint64_t *word = block_row(to, plane, y) + (x >> 6);
            *word = (*word & ~(live << (x & 63))) | bits << (x & 63);
        }
    }
}

void block_paste(Block *to, int64_t x, int64_t y, const Block *from, Rect area, PasteMode mode) {
    Int128 dx = (Int128)x - area.x, dy = (Int128)y - area.y;
    if (dx >= to->width || dy >= to->height || dx <= -from->width || dy <= -from->height) return;
    Rect target = {(int64_t)-dx, (int64_t)-dy, to->width, to->height};
    area = rect_intersection(rect_intersection(area, block_rect(from)), target);
    for (Rect row = {area.x, area.y, area.width, 1}; row.y < area.y + area.height; row.y++)
        (mode == PASTE_ALL ? paste_all_of_row : paste_live_of_row)(to, row.x - target.x, row.y - target.y,
                                                                   from, row);
}

uint64_t block_population(const Block *block) {
    uint64_t population = 0;
    for (int64_t y = 0; y < block->height; y++)
        for (int64_t x = 0; x < block->width; x += 64)
            population += bits_count(block_live_bits(block, x, y, min64(64, block->width - x)));
    return population;
}

// Which cells of one word's columns are alive in any row. It stops at the first of the `enough` ones.
static uint64_t live_columns(const Block *block, int64_t x, Rect rows, uint64_t enough) {
    uint64_t live = 0;
    for (int plane = 0; plane < block->planes; plane++) {
        const uint64_t *word = block_row(block, plane, rows.y) + x / 64;
        for (int64_t left = rows.height; left > 0 && !(live & enough); left--, word += block->stride)
            live |= *word;
    }
    return live & low_bits(block->width - x);
}

static bool row_is_empty(const Block *block, int64_t y) {
    int64_t whole_words = block->width / 64;
    for (int plane = 0; plane < block->planes; plane++) {
        const uint64_t *row = block_row(block, plane, y);
        for (int64_t word = 0; word < whole_words; word++)
            if (row[word]) return false;
        if (block->width % 64 && (row[whole_words] & low_bits(block->width % 64))) return false;
    }
    return true;
}

// Works inwards from the four sides, so that a full board costs next to nothing.
Rect block_bounds(const Block *block) {
    Rect bounds = block_rect(block);
    while (bounds.height > 0 && row_is_empty(block, bounds.y)) bounds.y++, bounds.height--;
    if (bounds.height == 0) return (Rect){0};
    while (row_is_empty(block, bounds.y + bounds.height - 1)) bounds.height--;

    int64_t right = (block->width - 1) & ~63;
    uint64_t live, last_column = (uint64_t)1 << ((block->width - 1) & 63);
    while (!(live = live_columns(block, bounds.x, bounds, 1))) bounds.x += 64;
    bounds.x += __builtin_ctzll(live);
    for (; !(live = live_columns(block, right, bounds, last_column)); right -= 64)
        last_column = (uint64_t)1 << 63;
    bounds.width = right + bit_length(live) - bounds.x;
    return bounds;
}

int block_highest_of(const Block *block, int64_t x, int64_t y, uint64_t cells) {
    int state = 0;
    for (int plane = block->planes; plane--;) {
        uint64_t with_bit = cells & bits_load(block_row(block, plane, y), x, min64(64, block->width - x));
        if (with_bit) cells = with_bit, state |= 1 << plane;
    }
    return state;
}

int block_highest_state(const Block *block) {
    int highest = 0;
    for (int64_t y = 0; y < block->height && highest + 1 < 1 << block->planes; y++)
        for (int64_t x = 0; x < block->width; x += 64)
            highest = (int)max64(highest, block_highest_of(block, x, y, UINT64_MAX));
    return highest;
}
