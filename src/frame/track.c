#include "frame/track.h"

#include <inttypes.h>

#include "frame/core.h"
#include "frame/envelope.h"

enum {
    UNPLANNED_ROWS = 256, // of a spacetime diagram, when the length of the run is unknown
    GENTLE_STRIDE = 4,    // generations a frame, up to which a core cannot outrun a gliding camera
};

static bool read_bounds(World *world, Rect *bounds, Error *error) {
    Census census;
    if (!world_census(world, &census, error)) return false;
    *bounds = census.bounds;
    return true;
}

// A finite side of the grid is always shown whole.
static Rect with_finite_sides(Rect rect, const Grid *grid) {
    if (grid->width != GRID_ENDLESS) rect.x = 0, rect.width = grid->width;
    if (grid->height != GRID_ENDLESS) rect.y = 0, rect.height = grid->height;
    return rect;
}

static Rect window_round(Rect bounds, const Grid *grid) {
    return with_finite_sides(rect_widened(bounds, max64(2, max64(bounds.width, bounds.height) / 32)), grid);
}

// A world of several live rows is a picture already, and is stacked only if the user insists.
static bool start_stack(Track *track, const FrameOptions *options, const Panel *panel, Error *error) {
    const WorldSpec *spec = world_spec(panel->world);
    if (!spec->rule->is_one_dimensional)
        return !options->spacetime ||
               fail(error, "frames.spacetime needs a one-dimensional rule, which %s is not",
                    spec->rule->name);
    Rect rows = panel->view;
    if (!(options->view == VIEW_GIVEN && rows.height == 1) && !read_bounds(panel->world, &rows, error))
        return false;
    if (rows.height > 1 && options->spacetime)
        warning("frames.spacetime shows only the top one of %" PRId64
                " rows; a view one cell high picks another",
                rows.height);
    track->is_stacked = rows.height <= 1 || options->spacetime;
    track->stack.y = rows.y;
    return true;
}

static int64_t stack_height(const Track *track, const Direction *direction, const Panel *panel) {
    if (direction->options.spacetime) return direction->options.spacetime;
    if (direction->options.view == VIEW_GIVEN && panel->view.height > 1) return panel->view.height;
    if (direction->is_still) return track->stack.count + 1;
    return direction->plan.frames ? min64(direction->plan.frames, COORDINATE_LIMIT) : UNPLANNED_ROWS;
}

static bool observe_stack(Track *track, const Direction *direction, const Panel *panel, Error *error) {
    const WorldSpec *spec = world_spec(panel->world);
    int64_t height = stack_height(track, direction, panel);
    Rect limit = direction->options.view == VIEW_GIVEN ? panel->view : RECT_EVERYTHING;
    if (!spacetime_add(&track->stack, panel->world, limit, height, error)) return false;

    Rect columns = direction->plan.has_window ? direction->plan.window : track->stack.columns;
    if (track->stack.count == 1 && !direction->plan.has_window && !direction->is_still)
        track->cone =
            rect_widened(columns, min64(height, COORDINATE_LIMIT / RULE_MAX_RANGE) * spec->rule->range);
    columns = direction->options.view == VIEW_GIVEN
                  ? panel->view
                  : window_round(rect_union(columns, track->cone), &spec->grid);
    track->subject = spacetime_view(&track->stack, columns, height);
    return true;
}

static bool observe_view(Track *track, const Direction *direction, const Panel *panel, Error *error) {
    const Grid *grid = &world_spec(panel->world)->grid;
    ViewKind view = direction->options.view;
    track->has_camera = false;
    if (view == VIEW_GIVEN) {
        track->subject = panel->view;
        return true;
    }
    if (view == VIEW_AUTO && (grid_is_bounded(grid) || direction->plan.has_window)) {
        track->subject = window_round(direction->plan.window, grid);
        return true;
    }
    if (!(view == VIEW_CORE ? core_find(panel->world, track->stride, &track->subject, error)
                            : read_bounds(panel->world, &track->subject, error)))
        return false;
    track->has_camera = !direction->is_still;
    if (track->has_camera && !camera_is_started(&track->camera) &&
        !envelope_widen(panel->world, &track->subject, error))
        return false;
    if (direction->is_still)
        track->subject = rect_intersection(window_round(track->subject, &GRID_PLANE), grid_rect(grid));
    if (view == VIEW_AUTO && !rect_is_empty(track->subject))
        track->subject = with_finite_sides(track->subject, grid);
    return true;
}

bool track_observe(Track *track, const Direction *direction, const Panel *panel, Error *error) {
    if (!track->is_started && !start_stack(track, &direction->options, panel, error)) return false;
    track->is_started = true;
    track->stride = world_generation(panel->world) - track->generation;
    track->generation = world_generation(panel->world);
    return (track->is_stacked ? observe_stack : observe_view)(track, direction, panel, error);
}

Framing track_frame(Track *track, const Direction *direction, const World *world, Extent box) {
    const FrameOptions *options = &direction->options;
    const WorldSpec *spec = world_spec(world);
    Lens lens = {box, options->cell, spec->rule->lattice == LATTICE_HEXAGONAL};
    if (!track->has_camera)
        return framing_centred(track->subject,
                               layout_zoom(options, extent_of(track->subject), box, lens.is_hexagonal), box);
    // A core's bounds can flicker as ships pass each other, which must not jolt the camera.
    camera_move(&track->camera, &lens, track->subject,
                options->view != VIEW_CORE || track->stride > GENTLE_STRIDE);
    return camera_framing(&track->camera, &lens, grid_rect(&spec->grid));
}

static bool read_cells(const Track *track, World *world, Viewport viewport, Block *cells, Error *error) {
    if (!cells->width || !cells->height) return true;
    if (!track->is_stacked) return world_read(world, viewport, cells, error);
    spacetime_read(&track->stack, viewport, cells);
    return true;
}

bool track_read_dots(Track *track, const Direction *direction, World *world, int states, Scene *scene,
                     Error *error) {
    ColorBy color_by = direction->options.color_by;
    int planes = planes_for_states((int)max64(palette_shade_count(color_by, states), states));
    if (!shot_shape_block(&scene->dots, framing_dots(&scene->framing), planes, error)) return false;
    Viewport viewport = framing_viewport(&scene->framing);
    Block state_planes = scene->dots;
    state_planes.planes = planes_for_states(states);
    return read_cells(track, world, viewport, &state_planes, error) &&
           (color_by == COLOR_BY_STATE ||
            aging_apply(&track->aging, color_by, states, viewport, &scene->dots, error));
}

// Stored cells cannot be zoomed, so under a camera they are a window of one size that moves when it must.
static bool move_stored(Track *track, const Scene *scene, const Grid *grid, Error *error) {
    Rect subject = track->subject, *stored = &track->stored;
    if (!track->has_camera) *stored = subject;
    if (track->has_camera && rect_is_empty(*stored))
        *stored = grid_is_bounded(grid) ? grid_rect(grid) : scene->framing.cells;
    if (rect_is_empty(subject) || rect_contains(*stored, subject)) return true;
    if (!extent_fits(extent_of(subject), extent_of(*stored)))
        return fail(error,
                    "the pattern has outgrown the array's %" PRId64 " x %" PRId64
                    " cells; give frames.view a rectangle that holds it",
                    stored->width, stored->height);
    stored->x = subject.x - (stored->width - subject.width) / 2;
    stored->y = subject.y - (stored->height - subject.height) / 2;
    return true;
}

bool track_read_states(Track *track, World *world, Scene *scene, Error *error) {
    const WorldSpec *spec = world_spec(world);
    if (!move_stored(track, scene, &spec->grid, error)) return false;
    Rect stored = track->stored;
    if ((Int128)stored.width * stored.height > FRAME_MAX_PIXELS)
        return fail(error,
                    "a view of %" PRId64 " x %" PRId64 " cells is too large for an array: the limit is %d",
                    stored.width, stored.height, FRAME_MAX_PIXELS);
    return shot_shape_block(&scene->states, extent_of(stored), planes_for_states(spec->rule->states),
                            error) &&
           read_cells(track, world, (Viewport){stored.x, stored.y, 1}, &scene->states, error);
}

void track_destroy(Track *track) {
    spacetime_destroy(&track->stack);
    aging_destroy(&track->aging);
}
