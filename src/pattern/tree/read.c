// Draws a tree at any scale, in time that follows the pixels rather than the cells.
#include "base/random.h"
#include "pattern/tree/survey.h"

enum { RECENT_DRAWINGS = 256 };

typedef struct Reading {
    const Forest *forest;
    Viewport viewport;
    Block *picture;
    Rect visible;
    Canvas canvas;
} Reading;

static void draw_cells(Reading *reading, NodeId node, Square square) {
    Block cells = forest_expand(reading->forest, node, square.level, &reading->canvas);
    block_draw(reading->picture, reading->viewport, &cells, (int64_t)square.x, (int64_t)square.y);
}

static void draw_full_size(Reading *reading, NodeId node, Square square) {
    if (node == EMPTY_NODE || rect_is_empty(square_clip(square, reading->visible))) return;
    if (square.level == CANVAS_LEVEL) {
        draw_cells(reading, node, square);
        return;
    }
    Quad quad = forest_quad(reading->forest, node);
    for (int i = 0; i < 4; i++) draw_full_size(reading, quad.at[i], square_quadrant(square, i));
}

// All that decides how a node changes the picture. Where its cells share one column of pixels, `x` is that
// column and not the node's own position; likewise `y`.
typedef struct Drawing {
    int64_t x, y;
    NodeId node;
    bool in_one_column, in_one_row;
} Drawing;

typedef struct Zoom {
    Reading *reading;
    Drawing recent[RECENT_DRAWINGS];
} Zoom;

// Some processors take a hundred cycles over a 64-bit division.
static uint64_t quotient(uint64_t a, uint64_t b) {
    return a < b ? 0 : a >> 32 ? a / b : (uint32_t)a / (uint32_t)b;
}

static Rect pixels_over(Viewport viewport, Rect cells) {
    uint64_t scale = (uint64_t)viewport.scale;
    uint64_t x = (uint64_t)cells.x - (uint64_t)viewport.x, y = (uint64_t)cells.y - (uint64_t)viewport.y;
    uint64_t column = quotient(x, scale), row = quotient(y, scale);
    return (Rect){(int64_t)column, (int64_t)row,
                  (int64_t)quotient(x - column * scale + (uint64_t)cells.width - 1, scale) + 1,
                  (int64_t)quotient(y - row * scale + (uint64_t)cells.height - 1, scale) + 1};
}

static bool pixels_reach(const Block *picture, Rect pixels, int state) {
    for (int64_t y = pixels.y; y < pixels.y + pixels.height; y++)
        for (int64_t x = pixels.x; x < pixels.x + pixels.width; x++)
            if (block_get(picture, x, y) < state) return false;
    return true;
}

// Cuts short the walk along a border between pixels, which can be 10^18 cells long.
static bool repeats_a_drawing(Zoom *zoom, NodeId node, Rect bounds, Rect pixels, Rect shown) {
    Drawing drawing = {bounds.x, bounds.y, node, pixels.width == 1 && shown.width == bounds.width,
                       pixels.height == 1 && shown.height == bounds.height};
    if (drawing.in_one_column) drawing.x = pixels.x;
    if (drawing.in_one_row) drawing.y = pixels.y;
    Drawing *recent = &zoom->recent[random_mix(node) % RECENT_DRAWINGS];
    if (recent->node == node && recent->x == drawing.x && recent->y == drawing.y &&
        recent->in_one_column == drawing.in_one_column && recent->in_one_row == drawing.in_one_row)
        return true;
    *recent = drawing;
    return false;
}

static void draw_zoomed(Zoom *zoom, NodeId node, Square square) {
    if (node == EMPTY_NODE) return;
    Reading *reading = zoom->reading;
    const Summary *summary = survey_of(reading->forest, node);
    Rect bounds = summary_bounds(summary, square), shown = rect_intersection(bounds, reading->visible);
    if (rect_is_empty(shown)) return;
    Rect pixels = pixels_over(reading->viewport, shown);
    if (pixels.width <= 2 && pixels.height <= 2) {
        if (pixels_reach(reading->picture, pixels, summary->highest_state)) return;
        if (pixels.width == 1 && pixels.height == 1 && rect_equal(shown, bounds)) {
            block_set(reading->picture, pixels.x, pixels.y, summary->highest_state);
            return;
        }
        if (repeats_a_drawing(zoom, node, bounds, pixels, shown)) return;
    }
    if (square.level == MAX_LEAF_LEVEL) {
        draw_cells(reading, node, square);
        return;
    }
    Quad quad = forest_quad(reading->forest, node);
    for (int i = 0; i < 4; i++) draw_zoomed(zoom, quad.at[i], square_quadrant(square, i));
}

void tree_read(const Tree *tree, Viewport viewport, Block *picture) {
    Reading reading = {.forest = tree->forest,
                       .viewport = viewport,
                       .picture = picture,
                       .visible = viewport_cells(viewport, picture->width, picture->height)};
    block_clear(picture);
    if (viewport.scale == 1)
        draw_full_size(&reading, tree->root, tree->square);
    else
        draw_zoomed(&(Zoom){.reading = &reading}, tree->root, tree->square);
}
