#include "frame/encoder.h"

#include <arpa/inet.h>
#include <string.h>
#include <zlib.h>
#ifdef HAVE_ISAL
#include <isa-l/igzip_lib.h>
#endif

#include "base/memory.h"
#include "base/random.h"
#include "frame/raster.h"

// Room for data that does not compress at all. The limit on pixels keeps it within 32 bits.
static bool reserve_worst_case(const Scanlines *lines, Bytes *data, Error *error) {
    data->size = 0;
    return bytes_reserve(data, lines->size + lines->size / 64 + 1024, error);
}

static void *allocate_for_zlib(void *error, unsigned count, unsigned size) {
    return memory_new(count, size, error);
}

static void free_for_zlib(void *error, void *block) {
    (void)error;
    memory_free(block);
}

static bool deflate_with_zlib(const Scanlines *lines, int level, Bytes *data, Error *error) {
    z_stream stream = {.zalloc = allocate_for_zlib, .zfree = free_for_zlib, .opaque = error};
    int status = deflateInit(&stream, level);
    if (status == Z_MEM_ERROR) return false;
    if (status == Z_OK) {
        stream.next_in = lines->bytes;
        stream.avail_in = (uInt)lines->size;
        stream.next_out = (uint8_t *)data->data;
        stream.avail_out = (uInt)data->capacity;
        status = deflate(&stream, Z_FINISH);
        data->size = stream.total_out;
        deflateEnd(&stream);
    }
    return status == Z_STREAM_END || fail(error, "zlib could not compress a frame: %s", zError(status));
}

#ifdef HAVE_ISAL
typedef struct Deflater {
    struct isal_zstream stream;
    _Alignas(MEMORY_ALIGNMENT) uint8_t tables[ISAL_DEF_LVL1_DEFAULT];
} Deflater;

// Whether a sample from the middle seldom repeats itself, runs of one byte aside. In such a picture the
// matches that turn up by chance cost time, and more bits than the bytes that they replace.
static bool is_noise(const Scanlines *lines) {
    enum { SAMPLE_SIZE = 4096, SEEN_COUNT = 1024 };
    if (lines->size < 4 * SAMPLE_SIZE || lines->depth == 8) return false; // a word of such pixels says little
    uint32_t seen[SEEN_COUNT] = {0};
    int fresh = 0, repeated = 0;
    uint64_t before = 0, word;
    for (size_t at = lines->size / 2; at < lines->size / 2 + SAMPLE_SIZE; at++, before = word) {
        memcpy(&word, lines->bytes + at, sizeof word);
        if (word == before) continue;
        uint64_t hash = random_mix(word);
        ++*(seen[hash % SEEN_COUNT] == hash >> 32 ? &repeated : &fresh);
        seen[hash % SEEN_COUNT] = (uint32_t)(hash >> 32);
    }
    return fresh > 3 * repeated;
}

// With no history at all, ISA-L 2.30 hashes its own address, and its output then varies from run to run. So
// the first byte goes in a stored block, and is its history.
static bool deflate_fast(Encoder *encoder, Bytes *data, Error *error) {
    if (!encoder->deflater) encoder->deflater = memory_new_aligned(1, sizeof(Deflater), error);
    Deflater *deflater = encoder->deflater;
    if (!deflater) return false;
    const Scanlines *lines = &encoder->lines;
    const uint8_t head[] = {0x78, 0x01, 0, 1, 0, 0xfe, 0xff, lines->bytes[0]};
    uint32_t checksum = htonl(isal_adler32(1, lines->bytes, lines->size));
    memcpy(data->data, head, sizeof head);

    struct isal_zstream *stream = &deflater->stream;
    isal_deflate_init(stream);
    stream->level = 1;
    stream->level_buf = deflater->tables;
    stream->level_buf_size = sizeof deflater->tables;
    stream->hist_bits = is_noise(lines) ? 1 : 0; // only runs, or ISA-L's usual reach
    stream->end_of_stream = 1;
    stream->next_in = lines->bytes + 1;
    stream->avail_in = (uint32_t)lines->size - 1;
    stream->next_out = (uint8_t *)data->data + sizeof head;
    stream->avail_out = (uint32_t)(data->capacity - sizeof head - sizeof checksum);
    int status = isal_deflate_set_dict(stream, lines->bytes, 1);
    if (status == COMP_OK) status = isal_deflate(stream);
    if (status != COMP_OK || stream->internal_state.state != ZSTATE_END)
        return fail(error, "ISA-L could not compress a frame: error %d", status);
    memcpy(stream->next_out, &checksum, sizeof checksum);
    data->size = sizeof head + stream->total_out + sizeof checksum;
    return true;
}
#else
static bool deflate_fast(Encoder *encoder, Bytes *data, Error *error) {
    return deflate_with_zlib(&encoder->lines, Z_BEST_SPEED, data, error);
}
#endif

static bool compress_lines(Encoder *encoder, Bytes *data, Error *error) {
    enum { SMALL_LEVEL = 7 }; // higher levels take many times as long on noise, and gain almost nothing
    if (!reserve_worst_case(&encoder->lines, data, error)) return false;
    return encoder->compression == COMPRESSION_FAST
               ? deflate_fast(encoder, data, error)
               : deflate_with_zlib(&encoder->lines, SMALL_LEVEL, data, error);
}

bool encoder_encode_canvas(Encoder *encoder, const Canvas *canvas, int depth, Bytes *data, Error *error) {
    return scanlines_from_canvas(&encoder->lines, canvas, depth, error) &&
           compress_lines(encoder, data, error);
}

bool encoder_encode_shot(Encoder *encoder, const Shot *shot, const Canvas *drawn, Bytes *data, Error *error) {
    if (scanlines_can_skip_canvas(shot))
        return scanlines_from_shot(&encoder->lines, shot, error) && compress_lines(encoder, data, error);
    if (!drawn && !raster_draw(shot, &encoder->canvas, error)) return false;
    return encoder_encode_canvas(encoder, drawn ? drawn : &encoder->canvas, palette_depth(&shot->palette),
                                 data, error);
}

void encoder_destroy(Encoder *encoder) {
    canvas_destroy(&encoder->canvas);
    scanlines_destroy(&encoder->lines);
    memory_free(encoder->deflater);
}
