#include "frame/shot.h"

#include <string.h>

#include "base/memory.h"

static void destroy_scenes(Shot *shot) {
    for (size_t index = 0; index < shot->scene_count; index++) {
        block_destroy(&shot->scenes[index].dots);
        block_destroy(&shot->scenes[index].states);
    }
    memory_free(shot->scenes);
    shot->scenes = NULL;
    shot->scene_count = 0;
}

bool shot_set_scene_count(Shot *shot, size_t count, Error *error) {
    if (shot->scene_count == count) return true;
    destroy_scenes(shot);
    shot->scenes = memory_new(count, sizeof(Scene), error);
    if (shot->scenes) shot->scene_count = count;
    return shot->scenes != NULL;
}

static bool has_shape(const Block *block, Extent size, int planes) {
    return block->words && block->width == size.width && block->height == size.height &&
           block->planes == planes;
}

bool shot_shape_block(Block *block, Extent size, int planes, Error *error) {
    if (has_shape(block, size, planes)) return true;
    block_destroy(block);
    return block_create(block, size.width, size.height, planes, error);
}

static bool same_dots(const Block *a, const Block *b) {
    return has_shape(a, (Extent){b->width, b->height}, b->planes) &&
           memcmp(a->words, b->words, a->plane_stride * (size_t)a->planes * sizeof *a->words) == 0;
}

static bool same_place(const Framing *a, const Framing *b) {
    return a->zoom.unit == b->zoom.unit && a->zoom.is_hexagonal == b->zoom.is_hexagonal &&
           a->left == b->left && a->top == b->top;
}

static bool same_scene(const Scene *a, const Scene *b) {
    return same_place(&a->framing, &b->framing) && strcmp(a->label, b->label) == 0 &&
           memcmp(a->index_of_shade, b->index_of_shade, sizeof a->index_of_shade) == 0 &&
           same_dots(&a->dots, &b->dots);
}

// The layout and the other colours follow from what is compared here, as both shots are of one run.
bool shot_looks_same(const Shot *a, const Shot *b) {
    if (a->scene_count != b->scene_count || !palette_equal(&a->palette, &b->palette)) return false;
    for (size_t index = 0; index < a->scene_count; index++)
        if (!same_scene(&a->scenes[index], &b->scenes[index])) return false;
    return true;
}

void shot_destroy(Shot *shot) {
    destroy_scenes(shot);
    memory_free(shot->notes.data);
}
