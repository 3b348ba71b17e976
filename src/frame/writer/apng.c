#include <math.h>
#include <png.h>

#include "base/memory.h"
#include "frame/chunks.h"
#include "frame/writer/animation.h"
#include "frame/writer/delta.h"

// Not the palette's own depth: ffmpeg misplaces patches that have several pixels to a byte.
enum { DEPTH = 8 };
enum { BLEND_REPLACE = 0, BLEND_OVER = 1, DELAY_NUMERATOR = 100 };

typedef struct Apng {
    Animation animation;
    Delta delta;
    Encoder encoder;
    Bytes data;
    long control_offset; // of the chunk that counts the pictures
    uint32_t sequence;   // the next chunk's
} Apng;

static bool put_control(Apng *apng, Error *error) {
    uint8_t fields[8];
    png_save_uint_32(fields, (png_uint_32)apng->animation.pictures);
    png_save_uint_32(fields + 4, !apng->animation.writer.options->loop); // plays, where 0 is for ever
    return chunks_write(apng->animation.output, NULL, &(Chunk){"acTL", fields, sizeof fields, NULL}, 1,
                        error);
}

static bool start(Apng *apng, Extent size, const Notes *notes, Error *error) {
    Palette palette = apng->animation.palette;
    if (delta_mask(&palette) != DELTA_NO_MASK) palette.colors[palette.count++] = (Color){0};
    apng->encoder.compression = apng->animation.writer.options->compression;
    if (!chunks_write(apng->animation.output, &(PngHeader){size, DEPTH, &palette, notes}, NULL, 0, error))
        return false;
    apng->control_offset = ftell(output_stream(apng->animation.output));
    return put_control(apng, error);
}

static bool put_patch(Apng *apng, Error *error) {
    Rect area = apng->delta.area;
    int64_t words[] = {apng->sequence++, area.width, area.height, area.x, area.y};
    uint8_t place[26] = {[25] = apng->delta.is_masked ? BLEND_OVER : BLEND_REPLACE}, sequence[4];
    for (size_t index = 0; index < COUNT_OF(words); index++)
        png_save_uint_32(place + 4 * index, (png_uint_32)words[index]);
    png_save_uint_16(place + 20, DELAY_NUMERATOR);
    png_save_uint_16(place + 22, (unsigned)lround(apng->animation.writer.options->fps * DELAY_NUMERATOR));

    Chunk chunks[] = {{"fcTL", place, sizeof place, NULL}, {"IDAT", NULL, 0, &apng->data}};
    if (apng->animation.pictures) {
        png_save_uint_32(sequence, apng->sequence++);
        chunks[1] = (Chunk){"fdAT", sequence, sizeof sequence, &apng->data};
    }
    return chunks_write(apng->animation.output, NULL, chunks, COUNT_OF(chunks), error);
}

static bool put_picture(Animation *animation, const Canvas *picture, const Notes *notes, Error *error) {
    Apng *apng = (Apng *)animation;
    return (animation->pictures || start(apng, picture->size, notes, error)) &&
           delta_next(&apng->delta, picture, delta_mask(&animation->palette), error) &&
           encoder_encode_canvas(&apng->encoder, &apng->delta.patch, DEPTH, &apng->data, error) &&
           put_patch(apng, error);
}

static bool write_apng(Writer *writer, const Frame *frame, Error *error) {
    return animation_write((Animation *)writer, frame, put_picture, error);
}

static bool finish_apng(Writer *writer, Ending ending, int64_t frames, Error *error) {
    (void)ending, (void)frames;
    Apng *apng = (Apng *)writer;
    if (!chunks_write(apng->animation.output, NULL, &(Chunk){.type = "IEND"}, 1, error)) return false;
    if (fseek(output_stream(apng->animation.output), apng->control_offset, SEEK_SET) != 0)
        return fail_with_errno(error, "cannot write %s", writer->path);
    return put_control(apng, error) && animation_commit(&apng->animation, error);
}

static void release_apng(Writer *writer) {
    Apng *apng = (Apng *)writer;
    delta_destroy(&apng->delta);
    encoder_destroy(&apng->encoder);
    memory_free(apng->data.data);
    animation_release(&apng->animation);
}

const WriterKind APNG_WRITER = {
    .needs_canvas = true,
    .size = sizeof(Apng),
    .check = writer_probe,
    .write = write_apng,
    .finish = finish_apng,
    .release = release_apng,
};
