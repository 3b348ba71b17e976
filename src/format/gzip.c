#include "format/gzip.h"

#include "base/memory.h"
#include "base/poll.h"

enum {
    GZIP_WINDOW_BITS = MAX_WBITS + 16, // zlib's way to ask for the gzip wrapper
    ZLIB_MEMORY_LEVEL = 8,
    BEST_RATIO = 1032, // of deflate
    MONOTONOUS_RATIO = 500,
    CHUNK_SIZE = 1 << 20,
    // Past this, a file is measured before it is kept, so that refusing it takes little memory.
    UNMEASURED_MAX_BYTES = 1 << 25,
};

static void *allocate(void *error, uInt count, uInt size) {
    return memory_new(count, size, error);
}

static void release(void *error, void *block) {
    (void)error;
    memory_free(block);
}

static z_stream new_stream(Error *error) {
    return (z_stream){.zalloc = allocate, .zfree = release, .opaque = error};
}

static bool explain(int status, const z_stream *stream, Error *error) {
    if (status == Z_MEM_ERROR) return false; // `allocate` has said why
    if (status == Z_BUF_ERROR) return fail(error, "the gzip data is truncated");
    return fail(error, "the gzip data is corrupt (%s)", stream->msg ? stream->msg : zError(status));
}

bool gzip_start_packing(z_stream *stream, Error *error) {
    *stream = new_stream(error);
    int status = deflateInit2(stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS, ZLIB_MEMORY_LEVEL,
                              Z_DEFAULT_STRATEGY);
    return status == Z_OK || explain(status, stream, error);
}

// Inflates one chunk into the spare room of `unpacked`.
static int inflate_chunk(z_stream *stream, const Bytef *end, Bytes *unpacked) {
    size_t left = (size_t)(end - stream->next_in);
    stream->avail_in = left < CHUNK_SIZE ? (uInt)left : CHUNK_SIZE;
    stream->next_out = (Bytef *)unpacked->data + unpacked->size;
    stream->avail_out = CHUNK_SIZE;
    return inflate(stream, Z_NO_FLUSH);
}

// A member ends with its size modulo 2^32, so the whole is at least this large, unless it is cut short.
static size_t last_member_size(const Bytef *end) {
    return end[-4] | (size_t)end[-3] << 8 | (size_t)end[-2] << 16 | (size_t)end[-1] << 24;
}

static bool check_size(const z_stream *stream, size_t total, const Bytes *packed, Error *error) {
    const Bytef *start = (const Bytef *)packed->data;
    size_t claimed = last_member_size(start + packed->size);
    if (total > UNPACKED_MAX_BYTES || (claimed > UNPACKED_MAX_BYTES && claimed / BEST_RATIO <= packed->size))
        return fail(error, "the file unpacks to more than the limit of %zu MiB", UNPACKED_MAX_BYTES >> 20);
    // One byte over and over is what zlib inflates most slowly.
    bool is_monotonous = total / MONOTONOUS_RATIO > (size_t)(stream->next_in - start);
    return !is_monotonous || total <= UNPACKED_MAX_BYTES / 2 ||
           fail(error, "the file unpacks to more than the limit of %zu MiB for data packed over %d times",
                UNPACKED_MAX_BYTES >> 21, MONOTONOUS_RATIO);
}

// Keeps about the first `keep` bytes of all members, and counts them all.
static bool inflate_members(z_stream *stream, const Bytes *packed, size_t keep, Bytes *unpacked,
                            size_t *total, Error *error) {
    stream->next_in = (const Bytef *)packed->data;
    const Bytef *end = stream->next_in + packed->size;
    for (*total = 0;;) {
        if (!interrupt_check(error)) return false;
        if (!bytes_reserve(unpacked, CHUNK_SIZE, error)) return false;
        int status = inflate_chunk(stream, end, unpacked);
        if (status != Z_OK && status != Z_STREAM_END) return explain(status, stream, error);
        *total += CHUNK_SIZE - stream->avail_out;
        if (*total <= keep) unpacked->size = *total;
        if (*total > keep && !check_size(stream, *total, packed, error)) return false;
        if (status != Z_STREAM_END) continue;
        while (stream->next_in < end && *stream->next_in == 0) stream->next_in++; // a tape's padding
        inflateReset(stream);
        if (stream->next_in == end) return true;
    }
}

bool gzip_unpack(Bytes *bytes, Error *error) {
    z_stream stream = new_stream(error);
    int status = inflateInit2(&stream, GZIP_WINDOW_BITS);
    if (status != Z_OK) return explain(status, &stream, error);
    Bytes unpacked = {0};
    size_t total = 0;
    bool is_done = inflate_members(&stream, bytes, UNMEASURED_MAX_BYTES, &unpacked, &total, error);
    if (is_done && total > unpacked.size) {
        unpacked.size = 0;
        is_done = bytes_reserve(&unpacked, total + CHUNK_SIZE, error) &&
                  inflate_members(&stream, bytes, total, &unpacked, &total, error);
    }
    inflateEnd(&stream);
    bytes_replace(bytes, unpacked);
    return is_done && bytes_append(bytes, "", 0, error); // for the closing NUL
}
