#include "frame/bookmark.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Every member is made of 64-bit words, which are written in hexadecimal so that no fraction is rounded.
// A change to it, or to the Camera, changes the format of checkpoints.
typedef struct Bookmark {
    int64_t frames;
    int64_t has_window;
    Rect window;
    int64_t has_layout, has_camera, is_hexagonal, label_width;
    Extent view, frame;
    Rect subject;
    int64_t generation;
    Camera camera;
} Bookmark;

enum { WORDS = sizeof(Bookmark) / sizeof(uint64_t) };
_Static_assert(WORDS == 33, "the format of checkpoints has changed");

void bookmark_write(const Composer *composer, int64_t frames, char *text, size_t size) {
    const Contents *contents = &composer->contents;
    const RunPlan *plan = &composer->direction.plan;
    const Track *track = composer->tracks ? composer->tracks : &(Track){0};
    Bookmark bookmark = {frames,
                         plan->has_window,
                         plan->window,
                         contents->panels,
                         contents->has_camera,
                         contents->has_hexagons,
                         contents->label_width,
                         contents->view,
                         composer->layout.frame,
                         track->subject,
                         track->generation,
                         track->camera};
    uint64_t words[WORDS];
    memcpy(words, &bookmark, sizeof words);
    for (size_t index = 0, used = 0; index < WORDS; index++)
        used += (size_t)snprintf(text + used, size - used, "%s%" PRIx64, index ? " " : "", words[index]);
}

static bool parse(const char *text, Bookmark *bookmark) {
    uint64_t words[WORDS];
    for (size_t index = 0; index < WORDS; index++) {
        char *end;
        words[index] = strtoull(text, &end, 16);
        if (end == text) return false;
        text = end;
    }
    memcpy(bookmark, words, sizeof words);
    return !text[strspn(text, " \r\n")];
}

static bool is_on_plane(Rect rect) {
    Error unused;
    return rect.width >= 0 && rect.height >= 0 && coordinates_check(rect.x, rect.y, &unused) &&
           coordinates_check((Int128)rect.x + max64(rect.width - 1, 0),
                             (Int128)rect.y + max64(rect.height - 1, 0), &unused);
}

static bool is_valid(const Bookmark *bookmark) {
    return bookmark->frames >= 0 && bookmark->generation >= 0 && is_on_plane(bookmark->window) &&
           is_on_plane(bookmark->subject) && bookmark->view.width >= 0 && bookmark->view.height >= 0 &&
           bookmark->label_width >= 0 && bookmark->label_width <= INT32_MAX &&
           camera_is_valid(&bookmark->camera);
}

bool bookmark_read(Composer *composer, int64_t *frames, const char *text, Error *error) {
    Bookmark bookmark;
    if (!parse(text, &bookmark) || !is_valid(&bookmark))
        return fail(error, "the checkpoint's record of its frames is damaged");
    *frames = bookmark.frames;
    composer->direction.plan.has_window = bookmark.has_window;
    composer->direction.plan.window = bookmark.window;
    if (!bookmark.has_layout || composer->direction.is_still) return true;

    composer->contents = (Contents){1,
                                    bookmark.view,
                                    bookmark.label_width,
                                    bookmark.has_camera,
                                    bookmark.is_hexagonal,
                                    !bookmark.is_hexagonal};
    if (!composer_set_panel_count(composer, 1, error) ||
        !layout_plan(&composer->layout, &composer->direction.options, &composer->contents, error))
        return false;
    *composer->tracks =
        (Track){.subject = bookmark.subject, .camera = bookmark.camera, .generation = bookmark.generation};
    return extent_equal(composer->layout.frame, bookmark.frame) ||
           fail(error,
                "cannot resume with another cell or size: the frames so far are %" PRId64 " x %" PRId64
                " pixels",
                bookmark.frame.width, bookmark.frame.height);
}
