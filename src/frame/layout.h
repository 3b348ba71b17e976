// The size of a run's frames, and the place in them of each panel and caption.
#pragma once

#include "frame/framing.h"
#include "frame/options.h"

enum { FRAME_MAX_SIDE = 65535, FRAME_MAX_PIXELS = 1 << 30, FRAME_MAX_PANELS = 4096 };

// What the first frame holds.
typedef struct Contents {
    int64_t panels;
    Extent view;         // in cells: the largest of any panel
    int64_t label_width; // in pixels at text scale 1, or 0 for no labels
    bool has_camera;
    bool has_hexagons, has_squares;
} Contents;

// Panels lie in rows of equal slots, with a gutter round each. A slot holds a box of cells over a caption.
// Where a lone panel leaves no room for its caption, that lies over the bottom of the box.
typedef struct Layout {
    Extent frame, slot, box;
    int64_t columns, gutter;
    int64_t text_scale; // 0 for no captions
} Layout;

bool layout_plan(Layout *layout, const FrameOptions *options, const Contents *contents, Error *error);
// The zoom at which a view without a camera goes in a box.
Zoom layout_zoom(const FrameOptions *options, Extent view, Extent box, bool is_hexagonal);

// In pixels of the frame.
Rect layout_box(const Layout *layout, int64_t panel);
Rect layout_caption(const Layout *layout, int64_t panel);
bool layout_caption_covers_cells(const Layout *layout);
// Between the text and the sides of its caption.
int64_t layout_text_inset(const Layout *layout);
