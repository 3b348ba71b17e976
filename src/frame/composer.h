// Makes a shot of each frame's panels. It holds all that carries over from one frame to the next.
#pragma once

#include "frame/track.h"

// What is read from the worlds.
typedef struct Reading {
    bool dots, states;
} Reading;

// Zeroed but for `direction` and `reading`, it is ready for the first frame.
typedef struct Composer {
    Direction direction;
    Reading reading;
    Contents contents; // with no panels until the layout is fixed
    Layout layout;
    Track *tracks;
    size_t track_count;
    bool has_warned;
} Composer;

bool composer_capture(Composer *composer, const Panel *panels, size_t count, Shot *shot, Error *error);
// The same for a frame before the first, which leaves a past but fixes no size.
bool composer_rehearse(Composer *composer, const Panel *panels, size_t count, Shot *shot, Error *error);
// For the last shot of a still, before it is drawn.
bool composer_complete(Composer *composer, Shot *shot, Error *error);

// Fails if the count is not that of earlier frames.
bool composer_set_panel_count(Composer *composer, size_t count, Error *error);
void composer_destroy(Composer *composer);
