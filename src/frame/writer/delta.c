#include "frame/writer/delta.h"

#include <string.h>

int delta_mask(const Palette *palette) {
    for (int index = 0; index < palette->count; index++)
        if (palette->colors[index].alpha < 255) return DELTA_NO_MASK;
    return palette->count < PALETTE_SIZE ? palette->count : DELTA_NO_MASK;
}

static Rect changed_area(const Canvas *before, const Canvas *after) {
    int64_t width = after->size.width, left = width, right = 0, top = -1, bottom = 0;
    for (int64_t y = 0; y < after->size.height; y++) {
        const uint8_t *old = canvas_row(before, y), *new = canvas_row(after, y);
        if (memcmp(old, new, (size_t)width) == 0) continue;
        if (top < 0) top = y;
        bottom = y + 1;
        int64_t from = 0, to = width;
        while (from < left && old[from] == new[from]) from++;
        while (to > right && old[to - 1] == new[to - 1]) to--;
        left = from, right = to;
    }
    return top < 0 ? (Rect){0, 0, 1, 1} : (Rect){left, top, right - left, bottom - top};
}

// Changes of colour along the rows are a fair measure of what a picture costs. Every fourth row will do.
static bool masking_pays(const Canvas *before, const Canvas *after, Rect area) {
    int64_t plain_edges = 0, masked_edges = 0;
    for (int64_t y = area.y; y < area.y + area.height; y += 4) {
        const uint8_t *old = canvas_row(before, y) + area.x, *new = canvas_row(after, y) + area.x;
        for (int64_t x = 1; x < area.width; x++) {
            bool is_edge = new[x] != new[x - 1], changed = old[x] != new[x],
                 left_changed = old[x - 1] != new[x - 1];
            plain_edges += is_edge;
            masked_edges += (changed != left_changed) | (changed & is_edge);
        }
    }
    return masked_edges < plain_edges;
}

static void cut_patch(Delta *delta, const Canvas *picture, uint8_t mask) {
    Rect area = delta->area;
    for (int64_t y = 0; y < area.height; y++) {
        uint8_t *old = canvas_row(&delta->shown, area.y + y) + area.x, *patch = canvas_row(&delta->patch, y);
        const uint8_t *new = canvas_row(picture, area.y + y) + area.x;
        if (delta->is_masked)
            for (int64_t x = 0; x < area.width; x++) patch[x] = old[x] == new[x] ? mask : new[x];
        else
            memcpy(patch, new, (size_t)area.width);
        memcpy(old, new, (size_t)area.width);
    }
}

bool delta_next(Delta *delta, const Canvas *picture, int mask, Error *error) {
    bool is_first = !delta->shown.pixels;
    delta->area = is_first ? canvas_rect(picture) : changed_area(&delta->shown, picture);
    delta->is_masked =
        !is_first && mask != DELTA_NO_MASK && masking_pays(&delta->shown, picture, delta->area);
    if (!canvas_resize(&delta->shown, picture->size, error) ||
        !canvas_resize(&delta->patch, extent_of(delta->area), error))
        return false;
    cut_patch(delta, picture, (uint8_t)mask);
    return true;
}

void delta_destroy(Delta *delta) {
    canvas_destroy(&delta->shown);
    canvas_destroy(&delta->patch);
}
