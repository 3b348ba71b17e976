// States as a NumPy array of bytes: (frames, height, width), or for sheets (frames, panels, height, width).
#include <inttypes.h>
#include <string.h>

#include "base/output.h"
#include "frame/writer/writer.h"

// The header always has this size, so that it can be written again once the frames are counted.
enum { HEADER_SIZE = 128, PREAMBLE_SIZE = 10 };

typedef struct Array {
    Writer writer;
    Output *output;
    size_t panels;
    Canvas states;
} Array;

static bool put_header(const Array *array, int64_t frames, Error *error) {
    char panels[32] = "",
         header[HEADER_SIZE + 1] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER_SIZE - PREAMBLE_SIZE, 0};
    if (array->panels > 1) (void)snprintf(panels, sizeof panels, "%zu, ", array->panels);
    int length =
        PREAMBLE_SIZE + snprintf(header + PREAMBLE_SIZE, sizeof header - PREAMBLE_SIZE,
                                 "{'descr': '|u1', 'fortran_order': False, 'shape': (%" PRId64 ", %s%" PRId64
                                 ", %" PRId64 "), }",
                                 frames, panels, array->states.size.height, array->states.size.width);
    memset(header + length, ' ', (size_t)(HEADER_SIZE - length));
    header[HEADER_SIZE - 1] = '\n';
    return output_write(array->output, header, HEADER_SIZE, error);
}

static bool start(Array *array, const Shot *shot, Error *error) {
    const Block *first = &shot->scenes->states;
    array->panels = shot->scene_count;
    array->output = output_open(array->writer.path, error);
    return array->output && canvas_resize(&array->states, (Extent){first->width, first->height}, error) &&
           put_header(array, 0, error);
}

static bool put_states(Array *array, const Block *states, Error *error) {
    Extent size = array->states.size;
    if (states->width != size.width || states->height != size.height)
        return fail(error,
                    "cannot write %s: a view of %" PRId64 " x %" PRId64 " cells follows one of %" PRId64
                    " x %" PRId64 ", and an array has one shape",
                    array->writer.path, states->width, states->height, size.width, size.height);
    for (int64_t y = 0; y < size.height; y++) block_unpack_row(states, y, canvas_row(&array->states, y));
    return output_write(array->output, array->states.pixels, canvas_area(&array->states), error);
}

static bool write_array(Writer *writer, const Frame *frame, Error *error) {
    Array *array = (Array *)writer;
    if (!array->output && !start(array, &frame->shot, error)) return false;
    for (size_t index = 0; index < frame->shot.scene_count; index++)
        if (!put_states(array, &frame->shot.scenes[index].states, error)) return false;
    return true;
}

static bool finish_array(Writer *writer, Ending ending, int64_t frames, Error *error) {
    (void)ending;
    Array *array = (Array *)writer;
    Output *output = array->output;
    if (fseek(output_stream(output), 0, SEEK_SET) != 0)
        return fail_with_errno(error, "cannot write %s", writer->path);
    if (!put_header(array, frames, error)) return false;
    array->output = NULL;
    return output_commit(output, OUTPUT_CACHED, error);
}

static void release_array(Writer *writer) {
    Array *array = (Array *)writer;
    output_discard(array->output);
    canvas_destroy(&array->states);
}

const WriterKind ARRAY_WRITER = {
    .needs_states = true,
    .size = sizeof(Array),
    .check = writer_probe,
    .write = write_array,
    .finish = finish_array,
    .release = release_array,
};
