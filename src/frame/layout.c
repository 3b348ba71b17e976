#include "frame/layout.h"

#include <inttypes.h>

#include "frame/font.h"

static const Extent DEFAULT_LIMIT = {1920, 1080};
static const Extent CAMERA_FRAME = {960, 540}, CAMERA_PANEL = {320, 240};
enum { GUTTER = 8, TEXT_PADDING = 4, LARGE_TEXT_WIDTH = 1400 };

static bool has_size(const FrameOptions *options) {
    return options->width != 0;
}

static int64_t caption_height(const Layout *layout) {
    return (FONT_CAPITAL_HEIGHT + 2 * TEXT_PADDING) * layout->text_scale;
}

int64_t layout_text_inset(const Layout *layout) {
    return layout->gutter ? 0 : TEXT_PADDING * layout->text_scale;
}

Zoom layout_zoom(const FrameOptions *options, Extent view, Extent box, bool is_hexagonal) {
    if (options->cell > 0) return zoom_of(options->cell, is_hexagonal);
    return zoom_to_fit(view, box, has_size(options) ? FRAME_MAX_SIDE : ZOOM_DEFAULT_CLOSEST, is_hexagonal);
}

static Extent pixels_of_view(const FrameOptions *options, Extent view, Extent room, bool is_hexagonal) {
    return zoom_pixels(layout_zoom(options, view, room, is_hexagonal), view);
}

static Extent camera_box(const FrameOptions *options, const Contents *contents, Extent room) {
    Extent modest = contents->panels > 1 ? CAMERA_PANEL : CAMERA_FRAME;
    modest = (Extent){min64(modest.width, room.width), min64(modest.height, room.height)};
    Extent wanted =
        zoom_pixels(zoom_of(options->cell > 0 ? options->cell : 2, contents->has_hexagons), contents->view);
    return extent_fits((Extent){wanted.width * 3 / 2, wanted.height * 3 / 2}, modest) ? modest : room;
}

// The pixels that the cells would like, within `room` unless the cell size says otherwise.
static Extent natural_box(const FrameOptions *options, const Contents *contents, Extent room) {
    if (contents->has_camera) return camera_box(options, contents, room);
    Extent box = {1, 1};
    if (contents->has_squares) box = extent_max(box, pixels_of_view(options, contents->view, room, false));
    if (contents->has_hexagons) box = extent_max(box, pixels_of_view(options, contents->view, room, true));
    return box;
}

static int64_t label_pixels(const Layout *layout, const Contents *contents) {
    return contents->label_width * layout->text_scale + 2 * layout_text_inset(layout);
}

static void choose_text_scale(Layout *layout, const Contents *contents, int64_t wanted, int64_t room) {
    layout->text_scale = contents->label_width ? wanted : 0;
    while (layout->text_scale > 1 && label_pixels(layout, contents) > room) layout->text_scale--;
}

static void plan_lone_panel(Layout *layout, const FrameOptions *options, const Contents *contents,
                            Extent room) {
    Extent natural = natural_box(options, contents, room);
    layout->box = has_size(options) ? room : natural;
    choose_text_scale(layout, contents, layout->box.width >= LARGE_TEXT_WIDTH ? 3 : 2,
                      max64(room.width, layout->box.width));
    int64_t caption = caption_height(layout);

    layout->slot = layout->box;
    if (has_size(options) || contents->has_camera) {
        bool can_spare = contents->has_camera ? 2 * caption <= layout->box.height
                                              : natural.height + caption <= room.height;
        if (can_spare) layout->box.height -= caption;
    } else if (natural.height + caption <= room.height || natural.height > room.height) {
        layout->slot.height += caption;
    }
}

static void plan_sheet_panel(Layout *layout, const FrameOptions *options, const Contents *contents,
                             Extent room) {
    choose_text_scale(layout, contents, room.height >= 100 ? 2 : 1, room.width);
    room.height = max64(room.height - caption_height(layout), 1);
    layout->box = has_size(options) ? room : natural_box(options, contents, room);
    layout->slot = (Extent){layout->box.width, layout->box.height + caption_height(layout)};
}

static bool check_frame(Extent frame, Error *error) {
    if (frame.width <= FRAME_MAX_SIDE && frame.height <= FRAME_MAX_SIDE &&
        frame.width * frame.height <= FRAME_MAX_PIXELS)
        return true;
    return fail(error,
                "frames of at least %" PRId64 " x %" PRId64
                " pixels are too large: the limit is %d a side and %d in all "
                "(choose a smaller cell, size or view)",
                frame.width, frame.height, FRAME_MAX_SIDE, FRAME_MAX_PIXELS);
}

bool layout_plan(Layout *layout, const FrameOptions *options, const Contents *contents, Error *error) {
    *layout = (Layout){.columns = min64(options->columns, contents->panels)};
    while (!options->columns && layout->columns * layout->columns < contents->panels) layout->columns++;
    int64_t columns = layout->columns, rows = ceil_div(contents->panels, columns);

    Extent limit = has_size(options) ? (Extent){options->width, options->height} : DEFAULT_LIMIT;
    if (contents->panels > 1)
        layout->gutter = max64(min64(GUTTER, min64(limit.width / columns, limit.height / rows) / 16), 1);
    Extent room = {max64((limit.width - layout->gutter) / columns - layout->gutter, 1),
                   max64((limit.height - layout->gutter) / rows - layout->gutter, 1)};

    (contents->panels > 1 ? plan_sheet_panel : plan_lone_panel)(layout, options, contents, room);
    layout->slot.width = max64(layout->slot.width, min64(label_pixels(layout, contents), room.width));
    layout->frame = (Extent){columns * (layout->slot.width + layout->gutter) + layout->gutter,
                             rows * (layout->slot.height + layout->gutter) + layout->gutter};
    if (has_size(options) && !extent_fits(layout->frame, limit))
        return fail(error, "frames.size is too small for a sheet of %" PRId64 " panels", contents->panels);
    if (has_size(options)) layout->frame = limit;
    return check_frame(layout->frame, error);
}

static Rect slot_rect(const Layout *layout, int64_t panel) {
    return (Rect){layout->gutter + panel % layout->columns * (layout->slot.width + layout->gutter),
                  layout->gutter + panel / layout->columns * (layout->slot.height + layout->gutter),
                  layout->slot.width, layout->slot.height};
}

Rect layout_box(const Layout *layout, int64_t panel) {
    Rect slot = slot_rect(layout, panel);
    return (Rect){slot.x + (slot.width - layout->box.width) / 2, slot.y, layout->box.width,
                  layout->box.height};
}

Rect layout_caption(const Layout *layout, int64_t panel) {
    Rect slot = slot_rect(layout, panel);
    int64_t height = caption_height(layout);
    return (Rect){slot.x, slot.y + slot.height - height, slot.width, height};
}

bool layout_caption_covers_cells(const Layout *layout) {
    return layout->text_scale && layout->slot.height == layout->box.height;
}
