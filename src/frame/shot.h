// All that is needed to draw one frame, copied out of the worlds so that they can run on.
#pragma once

#include "frame/layout.h"
#include "frame/notes.h"
#include "frame/palette.h"

enum { LABEL_SIZE = 256 };

// One panel of a shot.
typedef struct Scene {
    Framing framing;
    Block dots; // their shades
    uint8_t index_of_shade[MAX_STATES];
    char label[LABEL_SIZE];
    Block states; // of the view's cells, not zoomed: read only for an output that stores them
} Scene;

// Zeroed, it is empty. Its memory is used again from one frame to the next.
typedef struct Shot {
    Layout layout;
    Palette palette;
    uint8_t text_color, surround_color, line_color;
    bool has_gridlines;
    Scene *scenes;
    size_t scene_count;
    Notes notes;
} Shot;

bool shot_set_scene_count(Shot *shot, size_t count, Error *error);
// Keeps the block's memory if it has this shape already. The cells are then junk.
bool shot_shape_block(Block *block, Extent size, int planes, Error *error);
// If so, the two give the same pixels.
bool shot_looks_same(const Shot *a, const Shot *b);
void shot_destroy(Shot *shot);
