#include "frame/writer/animation.h"

static bool start(Animation *animation, const Frame *frame, Error *error) {
    animation->palette = frame->shot.palette;
    animation->output = output_open(animation->writer.path, error);
    return animation->output &&
           (!animation->writer.options->loop || canvas_copy(&animation->first, &frame->canvas, error));
}

static bool add_picture(Animation *animation, const Canvas *picture, const Notes *notes, PictureWriter *put,
                        Error *error) {
    if (!put(animation, picture, notes, error)) return false;
    animation->pictures++;
    return true;
}

bool animation_write(Animation *animation, const Frame *frame, PictureWriter *put, Error *error) {
    const Shot *shot = &frame->shot;
    if (!animation->pictures && !start(animation, frame, error)) return false;
    if (!palette_equal(&animation->palette, &shot->palette))
        return fail(
            error,
            "cannot write %s: every frame of an animation must have the states and colours of the first",
            animation->writer.path);

    if (animation->owes_first && !add_picture(animation, &animation->first, &shot->notes, put, error))
        return false;
    animation->owes_first = animation->pictures && canvas_equal(&animation->first, &frame->canvas);
    return animation->owes_first || add_picture(animation, &frame->canvas, &shot->notes, put, error);
}

bool animation_commit(Animation *animation, Error *error) {
    Output *output = animation->output;
    animation->output = NULL;
    return output_commit(output, OUTPUT_CACHED, error);
}

void animation_release(Animation *animation) {
    output_discard(animation->output);
    canvas_destroy(&animation->first);
}
