#include "frame/scanlines.h"

#include <string.h>

#include "base/memory.h"

enum { FILTER_NONE = 0, FILTER_UP = 2 };

// Rows are written in whole words or table entries, which may run this far into the next.
enum { OVERRUN = 2 * SCANLINES_WIDEST_CELL };

static size_t row_size(int64_t width, int depth) {
    return 1 + (size_t)ceil_div(width * depth, 8);
}

static bool reserve(Scanlines *lines, Extent size, int depth, Error *error) {
    lines->depth = depth;
    lines->size = row_size(size.width, depth) * (size_t)size.height;
    return RESERVE(lines->bytes, lines->capacity, lines->size + OVERRUN, error);
}

static void repeat_row(uint8_t *row, size_t size) {
    row[0] = FILTER_UP;
    memset(row + 1, 0, size - 1);
}

// Eight pixels at a time: neighbours are folded together three times, the first pixel ending up highest.
static void pack_pixels(uint8_t *to, const uint8_t *pixels, int64_t width, int depth) {
    uint64_t pairs = low_bits(2 * depth) * 0x0001000100010001U,
             fours = low_bits(4 * depth) * 0x0000000100000001U;
    for (int64_t x = 0; x < width; x += 8, to += depth) {
        uint64_t word = 0;
        if (x + 8 <= width)
            memcpy(&word, pixels + x, 8);
        else
            memcpy(&word, pixels + x, (size_t)(width - x));
        word = __builtin_bswap64(word);
        word = (word | word >> (8 - depth)) & pairs;
        word = (word | word >> (16 - 2 * depth)) & fours;
        word = __builtin_bswap64((word | word >> (32 - 4 * depth)) << (64 - 8 * depth));
        memcpy(to, &word, 8);
    }
}

bool scanlines_from_canvas(Scanlines *lines, const Canvas *canvas, int depth, Error *error) {
    if (!reserve(lines, canvas->size, depth, error)) return false;
    int64_t width = canvas->size.width;
    size_t size = row_size(width, depth);
    uint8_t *row = lines->bytes;
    for (int64_t y = 0; y < canvas->size.height; y++, row += size) {
        const uint8_t *pixels = canvas_row(canvas, y);
        row[0] = FILTER_NONE;
        if (y > 0 && memcmp(pixels, pixels - width, (size_t)width) == 0)
            repeat_row(row, size);
        else if (depth == 8)
            memcpy(row + 1, pixels, (size_t)width);
        else
            pack_pixels(row + 1, pixels, width, depth);
    }
    return true;
}

bool scanlines_can_skip_canvas(const Shot *shot) {
    const Scene *scene = shot->scenes;
    Zoom zoom = scene->framing.zoom;
    int64_t unit = (int64_t)zoom.unit;
    return shot->scene_count == 1 && shot->palette.count == 2 && !shot->layout.text_scale &&
           !shot->has_gridlines && !zoom.is_hexagonal && zoom.unit == (double)unit &&
           unit <= SCANLINES_WIDEST_CELL && scene->framing.left == 0 && scene->framing.top == 0 &&
           extent_equal((Extent){scene->dots.width * unit, scene->dots.height * unit}, shot->layout.frame);
}

// A block has its first cell in a byte's lowest bit, and PNG in the highest.
static void mirror_bytes(uint8_t *to, const uint64_t *cells, size_t words) {
    for (size_t index = 0; index < words; index++) {
        uint64_t word = cells[index];
        word = (word & 0x5555555555555555U) << 1 | (word >> 1 & 0x5555555555555555U);
        word = (word & 0x3333333333333333U) << 2 | (word >> 2 & 0x3333333333333333U);
        word = (word & 0x0f0f0f0f0f0f0f0fU) << 4 | (word >> 4 & 0x0f0f0f0f0f0f0f0fU);
        memcpy(to + 8 * index, &word, 8);
    }
}

static void make_table(Scanlines *lines, int64_t unit) {
    memset(lines->table, 0, sizeof lines->table);
    for (int cells = 0; cells < 256; cells++)
        for (int64_t pixel = 0; pixel < 8 * unit; pixel++)
            if (cells >> (pixel / unit) & 1) lines->table[cells][pixel / 8] |= (uint8_t)(0x80 >> pixel % 8);
    lines->table_unit = unit;
}

static void widen_bytes(uint8_t *to, const uint8_t *cells, size_t bytes, const Scanlines *lines) {
    size_t unit = (size_t)lines->table_unit;
    for (size_t index = 0; index < bytes; index++)
        memcpy(to + index * unit, lines->table[cells[index]], SCANLINES_WIDEST_CELL);
}

bool scanlines_from_shot(Scanlines *lines, const Shot *shot, Error *error) {
    Extent frame = shot->layout.frame;
    if (!reserve(lines, frame, 1, error)) return false;
    const Block *dots = &shot->scenes->dots;
    int64_t unit = (int64_t)shot->scenes->framing.zoom.unit;
    if (unit > 1 && lines->table_unit != unit) make_table(lines, unit);

    size_t size = row_size(frame.width, 1);
    uint8_t *row = lines->bytes;
    for (int64_t y = 0; y < dots->height; y++) {
        row[0] = FILTER_NONE;
        if (unit == 1)
            mirror_bytes(row + 1, block_row(dots, 0, y), dots->stride);
        else
            widen_bytes(row + 1, (const uint8_t *)block_row(dots, 0, y), (size_t)ceil_div(dots->width, 8),
                        lines);
        row += size;
        for (int64_t copy = 1; copy < unit; copy++, row += size) repeat_row(row, size);
    }
    return true;
}

void scanlines_destroy(Scanlines *lines) {
    memory_free(lines->bytes);
}
