#include "frame/pipeline.h"

#include "base/memory.h"
#include "base/pool.h"
#include "frame/queue.h"
#include "frame/raster.h"

// A slot whose new shot looks like its last keeps its pixels and compressed data. With a multiple of six
// slots that catches still scenes and periods 2, 3 and 6, which is nearly all ash, at no cost in copying.
enum { SLOT_MULTIPLE = 6 };

typedef struct Slot {
    Frame frame;
    bool is_prepared;
} Slot;

struct Pipeline {
    Writer **writers;
    size_t writer_count;
    Needs needs;
    bool prepares_data, prepares_canvas;

    Shot blank;
    Slot *last;
    Queue *queue;
    Slot slots[QUEUE_MAX_SLOTS];
    Encoder encoders[QUEUE_MAX_SLOTS]; // by worker
};

static void note_needs(Pipeline *pipeline, const Writer *writer) {
    const WriterKind *kind = writer->kind;
    pipeline->needs.pixels |= kind->needs_data || kind->needs_canvas;
    pipeline->needs.states |= kind->needs_states;
    if (!kind->can_resume) pipeline->needs.fresh_start = writer->path;
    if (kind->takes_last_only) return;
    pipeline->needs.every_frame = true;
    pipeline->prepares_data |= kind->needs_data;
    pipeline->prepares_canvas |= kind->needs_canvas;
}

// Checks make folders, so they wait until every path is known to make sense.
static bool add_writers(Pipeline *pipeline, const FrameOptions *options, const char *const *paths,
                        size_t count, Error *error) {
    pipeline->writers = memory_new(count, sizeof(Writer *), error);
    if (!pipeline->writers) return false;
    for (size_t index = 0; index < count; index++) {
        Writer *writer = writer_create(paths[index], options, error);
        if (!writer) return false;
        pipeline->writers[pipeline->writer_count++] = writer;
        note_needs(pipeline, writer);
    }
    for (size_t index = 0; index < count; index++)
        if (!pipeline->writers[index]->kind->check(pipeline->writers[index], error)) return false;
    return true;
}

Pipeline *pipeline_create(const FrameOptions *options, const char *const *paths, size_t count, Error *error) {
    Pipeline *pipeline = memory_new(1, sizeof *pipeline, error);
    if (!pipeline) return NULL;
    for (int worker = 0; worker < QUEUE_MAX_SLOTS; worker++)
        pipeline->encoders[worker].compression = options->compression;
    if (add_writers(pipeline, options, paths, count, error)) return pipeline;
    pipeline_destroy(pipeline);
    return NULL;
}

void pipeline_destroy(Pipeline *pipeline) {
    if (!pipeline) return;
    queue_destroy(pipeline->queue);
    for (size_t index = 0; index < pipeline->writer_count; index++) writer_destroy(pipeline->writers[index]);
    memory_free(pipeline->writers);
    for (int index = 0; index < QUEUE_MAX_SLOTS; index++) {
        Frame *frame = &pipeline->slots[index].frame;
        shot_destroy(&frame->shot);
        canvas_destroy(&frame->canvas);
        memory_free(frame->data.data);
        encoder_destroy(&pipeline->encoders[index]);
    }
    shot_destroy(&pipeline->blank);
    memory_free(pipeline);
}

const Needs *pipeline_needs(const Pipeline *pipeline) {
    return &pipeline->needs;
}

static bool prepare(void *context, int slot_index, int worker, Error *error) {
    Pipeline *pipeline = context;
    Slot *slot = &pipeline->slots[slot_index];
    if (slot->is_prepared) return true;
    Frame *frame = &slot->frame;
    Canvas *canvas = pipeline->prepares_canvas ? &frame->canvas : NULL;
    slot->is_prepared =
        (!canvas || raster_draw(&frame->shot, canvas, error)) &&
        (!pipeline->prepares_data ||
         encoder_encode_shot(&pipeline->encoders[worker], &frame->shot, canvas, &frame->data, error));
    return slot->is_prepared;
}

static bool deliver(void *context, int slot, Error *error) {
    Pipeline *pipeline = context;
    for (size_t index = 0; index < pipeline->writer_count; index++) {
        Writer *writer = pipeline->writers[index];
        if (!writer->kind->takes_last_only &&
            !writer->kind->write(writer, &pipeline->slots[slot].frame, error))
            return false;
    }
    return true;
}

// Roughly, for a slot and a worker together.
static size_t memory_for_frame(const Pipeline *pipeline, const Shot *shot) {
    size_t pixels = (size_t)(shot->layout.frame.width * shot->layout.frame.height);
    size_t packed = pixels * (size_t)palette_depth(&shot->palette) / 8;
    bool has_canvas = pipeline->prepares_canvas || !scanlines_can_skip_canvas(shot);
    return 3 * packed + (has_canvas ? pixels : 0) + 1;
}

// Frames in flight get a share of the memory, and at most so much that a signal need not wait long for them.
static bool start_queue(Pipeline *pipeline, Error *error) {
    const size_t most_in_flight = (size_t)256 << 20;
    int threads = pool_threads();
    int64_t slots = 1;
    if (pipeline->prepares_data || pipeline->prepares_canvas) {
        size_t budget = memory_limit() / 4 < most_in_flight ? memory_limit() / 4 : most_in_flight;
        slots = min64(ceil_div(2 * threads, SLOT_MULTIPLE) * SLOT_MULTIPLE, QUEUE_MAX_SLOTS);
        slots = max64(min64(slots, (int64_t)(budget / memory_for_frame(pipeline, &pipeline->blank))), 1);
    }
    pipeline->queue =
        queue_create((int)slots, threads - 1, &(QueueStages){prepare, deliver, pipeline}, error);
    return pipeline->queue != NULL;
}

Shot *pipeline_blank_shot(Pipeline *pipeline) {
    return &pipeline->blank;
}

bool pipeline_submit(Pipeline *pipeline, int64_t number, Error *error) {
    int index;
    if ((!pipeline->queue && !start_queue(pipeline, error)) || !queue_reserve(pipeline->queue, &index, error))
        return false;
    Slot *slot = pipeline->last = &pipeline->slots[index];
    slot->is_prepared =
        slot->is_prepared && pipeline->needs.pixels && shot_looks_same(&slot->frame.shot, &pipeline->blank);
    Shot spent = slot->frame.shot;
    slot->frame.shot = pipeline->blank;
    slot->frame.number = number;
    pipeline->blank = spent;
    return queue_submit(pipeline->queue, error);
}

Shot *pipeline_last_shot(Pipeline *pipeline) {
    return pipeline->last ? &pipeline->last->frame.shot : NULL;
}

bool pipeline_drain(Pipeline *pipeline, Error *error) {
    return !pipeline->queue || queue_drain(pipeline->queue, error);
}

static bool write_last(Pipeline *pipeline, Writer *writer, Error *error) {
    Frame *frame = &pipeline->last->frame;
    return (pipeline->prepares_data ||
            encoder_encode_shot(pipeline->encoders, &frame->shot, NULL, &frame->data, error)) &&
           writer->kind->write(writer, frame, error);
}

bool pipeline_finish(Pipeline *pipeline, Ending ending, int64_t frames, Error *error) {
    if (!pipeline_drain(pipeline, error)) return false;
    if (ending == ENDING_FAILURE || !frames) return true;
    for (size_t index = 0; index < pipeline->writer_count; index++) {
        Writer *writer = pipeline->writers[index];
        if (writer->kind->takes_last_only && pipeline->last && !write_last(pipeline, writer, error))
            return false;
        if (writer->kind->finish && !writer->kind->finish(writer, ending, frames, error)) return false;
    }
    return true;
}
