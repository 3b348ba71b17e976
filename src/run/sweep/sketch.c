#include "run/sweep/sketch.h"

#include <stdio.h>

#include "pattern/bits.h"

bool curve_note_step(Curve *curve, World *world, Error *error) {
    if (curve->steps++ & low_bits(curve->thinnings)) return true;
    if (curve->count == CURVE_POINTS) {
        curve->count /= 2;
        curve->thinnings++;
        for (size_t i = 0; i < CURVE_POINTS / 2; i++) curve->points[i] = curve->points[2 * i];
    }
    Census census;
    if (!world_census(world, &census, error)) return false;
    if (curve->count == 0) curve->first_bounds = census.bounds;
    curve->points[curve->count++] = census.population;
    return true;
}

Population curve_middle(const Curve *curve) {
    return curve->points[curve->count > 0 ? (curve->count - 1) / 2 : 0];
}

void curve_text(const Curve *curve, Population last, char text[CURVE_TEXT_SIZE]) {
    Population peak = last;
    for (int i = 0; i < curve->count; i++)
        if (curve->points[i] > peak) peak = curve->points[i];
    // Rounding up keeps a for no cells at all.
    for (int i = 0; i <= curve->count; i++) {
        Population point = i < curve->count ? curve->points[i] : last;
        text[i] = (char)('a' + (point > 0 ? (point * ('z' - 'a') - 1) / peak + 1 : 0));
    }
    text[curve->count + 1] = '\0';
}

// Where a stretch of `length` starts, if it is to be around `middle` and within the whole.
static int64_t start_around(int64_t middle, int64_t length, int64_t whole_start, int64_t whole_length) {
    return max64(whole_start, min64(middle - length / 2, whole_start + whole_length - length));
}

static bool read_around(World *world, Rect whole, Rect focus, Block *picture, Error *error) {
    Viewport viewport = {start_around(focus.x + focus.width / 2, picture->width, whole.x, whole.width),
                         start_around(focus.y + focus.height / 2, picture->height, whole.y, whole.height), 1};
    return world_read(world, viewport, picture, error);
}

// If the cells have all left that part, the picture zooms out to show them.
static bool read_picture(World *world, int64_t side, Rect focus, Rect bounds, Block *picture, Error *error) {
    const Grid *grid = &world_spec(world)->grid;
    Rect whole = grid_is_bounded(grid) ? grid_rect(grid) : bounds;
    picture->width = min64(whole.width, side);
    picture->height = min64(whole.height, side);
    if (!read_around(world, whole, rect_is_empty(focus) ? bounds : focus, picture, error)) return false;
    if (!rect_is_empty(block_bounds(picture))) return true;
    int64_t scale = ceil_div(max64(bounds.width, bounds.height), side);
    picture->width = ceil_div(bounds.width, scale);
    picture->height = ceil_div(bounds.height, scale);
    return world_read(world, (Viewport){bounds.x, bounds.y, scale}, picture, error);
}

static void encode(const Block *picture, char *text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    uint64_t waiting = 0;
    int64_t count = 0;
    for (int64_t y = 0; y < picture->height; y++)
        for (int64_t x = 0; x < picture->width; x += 32) {
            int64_t length = min64(32, picture->width - x);
            waiting |= bits_load(block_row(picture, 0, y), x, length) << count;
            for (count += length; count >= 6; count -= 6, waiting >>= 6) *text++ = digits[waiting & 63];
        }
    if (count > 0) *text++ = digits[waiting];
    *text = '\0';
}

bool picture_text(World *world, int64_t side, Rect focus, char text[PICTURE_TEXT_SIZE], Error *error) {
    Census census;
    text[0] = '\0';
    if (!world_census(world, &census, error)) return false;
    if (census.population == 0) return true;
    Block picture;
    if (!block_create(&picture, side, side, planes_for_states(world_spec(world)->rule->states), error))
        return false;
    bool ok = read_picture(world, side, focus, census.bounds, &picture, error);
    if (ok) encode(&picture, text + sprintf(text, "%dx%d:", (int)picture.width, (int)picture.height));
    block_destroy(&picture);
    return ok;
}
