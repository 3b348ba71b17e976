#include "frame/camera.h"

#include <math.h>

// Shares of the picture's side.
static const double FRAMED_SHARE = 0.67;  // what a subject takes up once it is framed
static const double CROWDED_SHARE = 0.82; // past this the camera pulls out
static const double HELD_SHARE = 0.93;    // and past this it hurries
static const double STRAY_SHARE = 0.1;    // how far the subject's middle may be from the picture's

static const double GLIDE_RATE = 0.18;  // of the way that is left, each frame
static const double GENTLE_HASTE = 0.4; // the same, towards a subject that is out of view
static const double CLOSING_GAIN = 1.5; // less than this is not worth closing in for
enum { FIRST_PATIENCE = 50, MOST_PATIENCE = 1 << 30, EDGE_PIXELS = 4 };

// The subject along one of the picture's axes.
typedef struct Span {
    double middle, cells, pixels; // pixels of the picture
} Span;

static void glide_shift(Glide *glide, double by) {
    *glide = (Glide){glide->goal + by, glide->halfway + by, glide->now + by};
}

static void glide_step(Glide *glide, double close_enough) {
    glide->halfway += (glide->goal - glide->halfway) * GLIDE_RATE;
    glide->now += (glide->halfway - glide->now) * GLIDE_RATE;
    if (fabs(glide->goal - glide->halfway) + fabs(glide->goal - glide->now) < close_enough)
        glide->now = glide->halfway = glide->goal;
}

static double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

static double shear_of(const Lens *lens) {
    return lens->is_hexagonal ? 0.5 : 0;
}

static void move_anchor(Camera *camera, const Lens *lens, Point to) {
    double dx = (double)(camera->anchor_x - to.x), dy = (double)(camera->anchor_y - to.y);
    glide_shift(&camera->x, dx - shear_of(lens) * dy);
    glide_shift(&camera->y, dy);
    camera->anchor_x = to.x;
    camera->anchor_y = to.y;
}

// The closest resting place that is at least this far out.
static double resting_spread(double spread) {
    return spread > 1 ? ceil(spread) : 1 / fmin(floor(1 / spread), ZOOM_DEFAULT_CLOSEST);
}

// `filling` is the spread at which the subject would just fill the picture.
static void aim_zoom(Camera *camera, double filling) {
    double framing = resting_spread(filling / FRAMED_SHARE);
    if (filling > camera->spread.goal * CROWDED_SHARE) camera->spread.goal = framing;

    bool is_small = framing * CLOSING_GAIN <= camera->spread.goal;
    camera->small_frames = is_small ? camera->small_frames + 1 : 0;
    camera->needed_spread = is_small ? fmax(camera->needed_spread, framing) : 0;
    if (camera->small_frames < camera->patience) return;
    camera->spread.goal = camera->needed_spread;
    camera->small_frames = 0;
    // A slow oscillator would otherwise pump the zoom for ever.
    camera->patience = min64(camera->patience * 2, MOST_PATIENCE);
}

static void aim_pan(Glide *glide, Span span, double spread) {
    double side = span.pixels * spread, room = (side * (1 + CROWDED_SHARE) / 2 - span.cells) / 2;
    double slack = room > 0 ? fmin(room, side * STRAY_SHARE) : side * STRAY_SHARE;
    glide->goal = clamp(glide->goal, span.middle - slack, span.middle + slack);
}

static double usable_pixels(Span span) {
    return fmax(fmin(span.pixels * HELD_SHARE, span.pixels - EDGE_PIXELS), span.pixels / 2);
}

static void glide_hurry(Glide *glide, double low, double high, double haste) {
    glide->halfway = clamp(glide->halfway, low, high);
    double held = clamp(glide->now, low, high);
    glide->now = held + (glide->now - held) * (1 - haste);
}

// A subject that is larger than the picture is left to the glide.
static void hold_pan(Glide *glide, Span span, double spread, double haste) {
    double room = fmax((usable_pixels(span) * spread - span.cells) / 2, 0);
    if (span.cells <= span.pixels * spread) glide_hurry(glide, span.middle - room, span.middle + room, haste);
}

static void hold(Camera *camera, const Lens *lens, Span across, Span down, double haste) {
    double least = fmax(across.cells / usable_pixels(across), down.cells / usable_pixels(down));
    if (lens->cell == 0) glide_hurry(&camera->spread, least, INFINITY, haste);
    hold_pan(&camera->x, across, camera->spread.now, haste);
    hold_pan(&camera->y, down, camera->spread.now, haste);
}

static Glide resting_at(double value) {
    return (Glide){value, value, value};
}

void camera_move(Camera *camera, const Lens *lens, Rect subject, bool must_hold) {
    if (rect_is_empty(subject)) return;
    Point centre = rect_centre(subject);
    double shear = shear_of(lens), height = (double)subject.height;
    Span across = {centre.offset_x - shear * centre.offset_y, (double)subject.width + shear * height,
                   (double)lens->box.width};
    Span down = {centre.offset_y, height, (double)lens->box.height};
    double filling = fmax(across.cells / across.pixels, down.cells / down.pixels);

    if (!camera_is_started(camera)) {
        double spread = lens->cell > 0 ? 1 / lens->cell : resting_spread(filling / FRAMED_SHARE);
        *camera = (Camera){centre.x,
                           centre.y,
                           resting_at(across.middle),
                           resting_at(down.middle),
                           resting_at(spread),
                           .patience = FIRST_PATIENCE};
    }
    move_anchor(camera, lens, centre);
    double spread_goal = camera->spread.goal;
    if (lens->cell == 0) aim_zoom(camera, filling);
    if (camera->spread.goal != spread_goal) camera->x.goal = across.middle, camera->y.goal = down.middle;
    aim_pan(&camera->x, across, camera->spread.goal);
    aim_pan(&camera->y, down, camera->spread.goal);

    glide_step(&camera->spread, camera->spread.goal * 0.003);
    glide_step(&camera->x, camera->spread.now * 0.25);
    glide_step(&camera->y, camera->spread.now * 0.25);
    hold(camera, lens, across, down, must_hold ? 1 : GENTLE_HASTE);
}

static double cell_of(const Camera *camera, const Lens *lens) {
    if (lens->cell > 0) return lens->cell;
    if (!camera_is_started(camera)) return ZOOM_DEFAULT_CLOSEST;
    double cell = 1 / camera->spread.now;
    return cell >= 1 && fabs(cell - round(cell)) < 1e-9 ? round(cell) : cell;
}

Framing camera_framing(const Camera *camera, const Lens *lens, Rect limit) {
    Point centre = {camera->anchor_x, camera->anchor_y, camera->x.now + shear_of(lens) * camera->y.now,
                    camera->y.now};
    return framing_around(centre, zoom_of(cell_of(camera, lens), lens->is_hexagonal), lens->box, limit);
}

static bool glide_is_within(const Glide *glide, double low, double high) {
    return glide->goal >= low && glide->goal <= high && glide->halfway >= low && glide->halfway <= high &&
           glide->now >= low && glide->now <= high;
}

bool camera_is_valid(const Camera *camera) {
    const double far = 0x1p66, closest = 0x1p-16;
    Error unused;
    return coordinates_check(camera->anchor_x, camera->anchor_y, &unused) &&
           glide_is_within(&camera->x, -far, far) && glide_is_within(&camera->y, -far, far) &&
           (glide_is_within(&camera->spread, 0, 0) || glide_is_within(&camera->spread, closest, far)) &&
           camera->needed_spread >= 0 && camera->needed_spread <= far && camera->small_frames >= 0 &&
           camera->small_frames <= camera->patience && camera->patience <= MOST_PATIENCE &&
           (camera->patience > 0 || !camera_is_started(camera));
}
