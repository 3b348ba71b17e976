// Draws a block into a picture at any scale.
#include "pattern/block.h"

typedef struct Drawing {
    Block *picture;
    const Block *cells;
    uint64_t scale;
    uint64_t left; // the distance from the viewport's edge to the block's, modulo 2^64
} Drawing;

// Takes each pixel's share of the live cells in turn, so that empty space costs nothing.
static void draw_word(const Drawing *drawing, int64_t x, int64_t y, uint64_t live, int64_t pixel_y) {
    while (live) {
        int first = __builtin_ctzll(live);
        uint64_t distance = drawing->left + (uint64_t)(x + first);
        int64_t pixel_x = (int64_t)(distance / drawing->scale);
        int64_t rest_of_pixel = min64((int64_t)(drawing->scale - distance % drawing->scale), 64);
        uint64_t share = live & low_bits(first + rest_of_pixel);
        live ^= share;
        if (drawing->picture->planes == 1) {
            block_row(drawing->picture, 0, pixel_y)[pixel_x >> 6] |= (uint64_t)1 << (pixel_x & 63);
            continue;
        }
        int state = block_highest_of(drawing->cells, x, y, share);
        if (state > block_get(drawing->picture, pixel_x, pixel_y))
            block_set(drawing->picture, pixel_x, pixel_y, state);
    }
}

// The rows `top` to `bottom` of `area`, which share a row of pixels.
static void draw_pixel_row(const Drawing *drawing, Rect area, int64_t top, int64_t bottom, int64_t pixel_y) {
    bool merges_rows = drawing->picture->planes == 1; // one live state, so rows can be drawn as one
    for (int64_t x = area.x; x < area.x + area.width; x += 64) {
        uint64_t live = 0;
        for (int64_t y = top; y < bottom; y++) {
            live = (merges_rows ? live : 0) |
                   block_live_bits(drawing->cells, x, y, min64(64, area.x + area.width - x));
            if (!merges_rows || y == bottom - 1) draw_word(drawing, x, y, live, pixel_y);
        }
    }
}

void block_draw(Block *picture, Viewport viewport, const Block *cells, int64_t x, int64_t y) {
    Rect area = rect_intersection(viewport_cells(viewport, picture->width, picture->height),
                                  (Rect){x, y, cells->width, cells->height});
    if (rect_is_empty(area)) return;
    if (viewport.scale == 1) {
        block_paste(picture, x - viewport.x, y - viewport.y, cells, block_rect(cells), PASTE_ALL);
        return;
    }
    Drawing drawing = {picture, cells, (uint64_t)viewport.scale, (uint64_t)x - (uint64_t)viewport.x};
    area.x -= x, area.y -= y;
    for (int64_t top = area.y, rows; top < area.y + area.height; top += rows) {
        uint64_t distance = (uint64_t)(y + top) - (uint64_t)viewport.y;
        rows = min64((int64_t)(drawing.scale - distance % drawing.scale), area.y + area.height - top);
        draw_pixel_row(&drawing, area, top, top + rows, (int64_t)(distance / drawing.scale));
    }
}
