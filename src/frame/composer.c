#include "frame/composer.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "frame/font.h"
#include "frame/raster.h"

enum { SPARE_DIGITS = 5, SPARE_SHEET_DIGITS = 2 };

bool composer_set_panel_count(Composer *composer, size_t count, Error *error) {
    if (count < 1 || count > FRAME_MAX_PANELS)
        return fail(error, "a frame must have from 1 to %d worlds, not %zu", FRAME_MAX_PANELS, count);
    if (composer->tracks)
        return count == composer->track_count ||
               fail(error, "every frame must have as many worlds as the first, which had %zu, not %zu",
                    composer->track_count, count);
    composer->tracks = memory_new(count, sizeof(Track), error);
    if (composer->tracks) composer->track_count = count;
    return composer->tracks != NULL;
}

// Numbers in a label tend to grow.
static int64_t label_room(const char *label, size_t panels) {
    int64_t spare = strpbrk(label, "0123456789") ? panels > 1 ? SPARE_SHEET_DIGITS : SPARE_DIGITS : 0;
    return max64(font_width(label) + spare * FONT_DIGIT_ADVANCE, 1);
}

static bool plan_layout(Composer *composer, const Panel *panels, Error *error) {
    Contents contents = {.panels = (int64_t)composer->track_count};
    for (size_t index = 0; index < composer->track_count; index++) {
        const Track *track = &composer->tracks[index];
        contents.view = extent_max(contents.view, extent_of(track->subject));
        contents.has_camera |= track->has_camera;
        bool is_hexagonal = world_spec(panels[index].world)->rule->lattice == LATTICE_HEXAGONAL;
        contents.has_hexagons |= is_hexagonal;
        contents.has_squares |= !is_hexagonal;
        if (panels[index].label)
            contents.label_width =
                max64(contents.label_width, label_room(panels[index].label, composer->track_count));
    }
    if (!layout_plan(&composer->layout, &composer->direction.options, &contents, error)) return false;
    composer->contents = contents;
    return true;
}

static void choose_colors(const FrameOptions *options, const Panel *panels, Shot *shot) {
    Palette *palette = &shot->palette;
    palette->count = 0;
    for (size_t index = 0; index < shot->scene_count; index++)
        palette_add_shades(palette, options, world_spec(panels[index].world)->rule,
                           shot->scenes[index].index_of_shade);

    Color background = palette->colors[0], opaque = background;
    opaque.alpha = 255;
    Color text = color_legible(options->colors.theme.text, background);
    shot->has_gridlines = options->gridlines;
    if (options->gridlines) shot->line_color = palette_index(palette, color_mix(opaque, text, 0.16));
    if (shot->layout.text_scale || shot->layout.gutter)
        shot->surround_color = palette_index(palette, color_mix(opaque, text, 0.09));
    if (shot->layout.text_scale) shot->text_color = palette_index(palette, text);
}

// Most often a list that was meant to start at state 0.
static void warn_of_spare_colors(const Colors *colors, const Panel *panels, size_t count) {
    int states = 0, spare = MAX_STATES - 1;
    for (size_t index = 0; index < count; index++)
        states = (int)max64(states, world_spec(panels[index].world)->rule->states);
    while (spare >= states && !colors->is_set[spare]) spare--;
    if (spare >= states && !colors->is_set[0])
        warning("frames.colors[%d] is unused, as the last state is %d; the background is [0]", spare,
                states - 1);
}

// Says once what the user asked for and cannot have.
static void warn_of_losses(Composer *composer, const Track *track, const Framing *framing, int states) {
    const FrameOptions *options = &composer->direction.options;
    if (composer->has_warned || track->has_camera) return;
    if (!extent_fits(zoom_pixels(framing->zoom, extent_of(track->subject)), composer->layout.box))
        warning("at this cell size the view does not fit the frame, so only its middle is shown");
    else if (options->gridlines && framing->zoom.unit < GRIDLINES_LEAST_UNIT)
        warning("cells under %d pixels wide are drawn without gridlines", GRIDLINES_LEAST_UNIT);
    else if (options->color_by == COLOR_BY_TRAIL && states == MAX_STATES)
        warning("a rule of %d states leaves no colours for a trail", MAX_STATES);
    else
        return;
    composer->has_warned = true;
}

// To read a whole stack for each of its rows would take quadratic time.
static bool reads_last_only(const Composer *composer, const Track *track) {
    return composer->direction.is_still && track->is_stacked;
}

static bool capture_scene(Composer *composer, Track *track, const Panel *panel, Scene *scene, Error *error) {
    scene->framing = track_frame(track, &composer->direction, panel->world, composer->layout.box);
    if (composer->reading.states && !track_read_states(track, panel->world, scene, error)) return false;
    if (!composer->reading.dots) return true;

    int states = world_spec(panel->world)->rule->states;
    warn_of_losses(composer, track, &scene->framing, states);
    (void)snprintf(scene->label, sizeof scene->label, "%s", panel->label ? panel->label : "");
    return reads_last_only(composer, track) ||
           track_read_dots(track, &composer->direction, panel->world, states, scene, error);
}

static bool pixels_tell_states(const Composer *composer, const Framing *framing) {
    return composer->track_count == 1 && !composer->tracks->is_stacked &&
           composer->direction.options.color_by == COLOR_BY_STATE && framing->zoom.scale == 1 &&
           framing->zoom.unit == (double)(int64_t)framing->zoom.unit;
}

// Those of a sheet are its first panel's.
static bool take_notes(const Composer *composer, const World *world, Shot *shot, Error *error) {
    const Framing *framing = &shot->scenes->framing;
    if (!notes_start(&shot->notes, error) || !notes_add_world(&shot->notes, world, framing, error))
        return false;
    if (!pixels_tell_states(composer, framing)) return true;
    Legend legend = {
        layout_box(&shot->layout, 0),    (int64_t)framing->left,
        (int64_t)framing->top,           framing->zoom.is_hexagonal,
        world_spec(world)->rule->states, .check = legend_check(shot->layout.frame, &shot->palette)};
    if (layout_caption_covers_cells(&shot->layout)) legend.covered = raster_caption(shot, 0);
    return notes_add_legend(&shot->notes, &legend, error);
}

bool composer_capture(Composer *composer, const Panel *panels, size_t count, Shot *shot, Error *error) {
    if (!composer_set_panel_count(composer, count, error) || !shot_set_scene_count(shot, count, error))
        return false;
    if (!composer->tracks->is_started)
        warn_of_spare_colors(&composer->direction.options.colors, panels, count);
    for (size_t index = 0; index < count; index++)
        if (!track_observe(&composer->tracks[index], &composer->direction, &panels[index], error))
            return false;
    bool needs_layout = !composer->contents.panels || composer->direction.is_still;
    if (needs_layout && !plan_layout(composer, panels, error)) return false;
    shot->layout = composer->layout;

    for (size_t index = 0; index < count; index++)
        if (!capture_scene(composer, &composer->tracks[index], &panels[index], &shot->scenes[index], error))
            return false;
    if (!composer->reading.dots) return true;
    choose_colors(&composer->direction.options, panels, shot);
    return take_notes(composer, panels->world, shot, error);
}

bool composer_rehearse(Composer *composer, const Panel *panels, size_t count, Shot *shot, Error *error) {
    bool captured = composer_capture(composer, panels, count, shot, error);
    composer->contents = (Contents){0};
    for (size_t index = 0; index < composer->track_count; index++) composer->tracks[index].stored = (Rect){0};
    return captured;
}

bool composer_complete(Composer *composer, Shot *shot, Error *error) {
    for (size_t index = 0; index < composer->track_count; index++) {
        Track *track = &composer->tracks[index];
        if (!reads_last_only(composer, track)) continue;
        if (!track_read_dots(track, &composer->direction, NULL, track->stack.states, &shot->scenes[index],
                             error))
            return false;
    }
    return true;
}

void composer_destroy(Composer *composer) {
    for (size_t index = 0; index < composer->track_count; index++) track_destroy(&composer->tracks[index]);
    memory_free(composer->tracks);
}
