// The way from a document to a file or a string: place the cells, check that they can be written, write.
#include <inttypes.h>

#include "base/memory.h"
#include "base/poll.h"
#include "format/format.h"
#include "format/formats.h"
#include "format/gzip.h"
#include "format/placement.h"

static bool check_area(Rect area, Format format, Error *error) {
    if ((Int128)max64(area.width, 1) * max64(area.height, 1) <= WRITER_MAX_AREA) return true;
    return fail(error,
                "%" PRId64 " x %" PRId64 " cells are too many for %s: the limit is %" PRId64
                "; use RLE or macrocell",
                area.width, area.height, format_name(format), WRITER_MAX_AREA);
}

static bool check_states(const Document *document, Format format, Error *error) {
    int highest = pattern_highest_state(document->pattern);
    return highest <= FORMATS[format].highest_state ||
           fail(error,
                "%s would lose cell states: it goes up to state %d, and the pattern has state %d; use RLE",
                format_name(format), FORMATS[format].highest_state, highest);
}

// For formats that spell out each cell of a frame.
static Document *prepare_picture(const Document *document, Format format, Error *error) {
    bool covers_grid = (FORMATS[format].keeps & KEEPS_WHOLE_GRID) && grid_is_bounded(&document->grid);
    if (covers_grid && !check_area(grid_rect(&document->grid), format, error)) return NULL;
    Document *ready = placement_settle(document, error);
    if (!ready) return NULL;
    if (covers_grid) ready->frame = grid_rect(&ready->grid);
    // Only JSON can tell no cells from an empty file.
    if (rect_is_empty(ready->frame) && format != FORMAT_JSON) ready->frame = (Rect){0, 0, 1, 1};
    if (check_area(ready->frame, format, error)) return ready;
    document_destroy(ready);
    return NULL;
}

static bool write_document(const Document *document, Format format, TextSink *sink, void *context,
                           Error *error) {
    if (!check_states(document, format, error)) return false;
    bool names_rule = FORMATS[format].keeps & KEEPS_RULE;
    Document *ready =
        names_rule ? placement_for_golly(document, error) : prepare_picture(document, format, error);
    if (!ready) return false;
    ready->format = format;
    Rule *rule = NULL;
    bool is_written = !names_rule || document_try_rule(ready, &rule, error);
    if (is_written) {
        Writer writer = {
            .document = ready, .rule = rule, .sink = sink, .sink_context = context, .error = error};
        is_written = FORMATS[format].write(&writer, error) && writer_flush(&writer, true);
    }
    rule_release(rule);
    document_destroy(ready);
    return is_written;
}

typedef struct FileSink {
    Output *output;
    z_stream *packer; // or NULL
    bool is_interruptible;
    bool has_failed;
} FileSink;

static bool pack(FileSink *file, const char *text, size_t size, bool is_last, Error *error) {
    z_stream *stream = file->packer;
    stream->next_in = (const Bytef *)text;
    stream->avail_in = (uInt)size;
    do {
        Bytef packed[WRITER_BUFFER_SIZE];
        stream->next_out = packed;
        stream->avail_out = sizeof packed;
        deflate(stream, is_last ? Z_FINISH : Z_NO_FLUSH); // cannot fail on a sound stream
        if (!output_write(file->output, packed, sizeof packed - stream->avail_out, error)) return false;
    } while (stream->avail_out == 0);
    return true;
}

static bool write_to_file(void *context, const char *text, size_t size, bool is_last, Error *error) {
    FileSink *file = context;
    if (file->is_interruptible && !is_last && !interrupt_check(error)) return false;
    file->has_failed = !(file->packer ? pack(file, text, size, is_last, error)
                                      : output_write(file->output, text, size, error));
    return !file->has_failed;
}

bool format_save(const Document *document, const char *path, Format format, Durability durability,
                 Error *error) {
    z_stream packer;
    // A checkpoint, and what is saved because of a signal, must not be cut short by one.
    FileSink file = {.packer = format_is_compressed(path) ? &packer : NULL,
                     .is_interruptible = durability == OUTPUT_CACHED && !interrupt_signal()};
    if (file.packer && !gzip_start_packing(&packer, error)) return false;
    file.output = output_open(path, error);
    bool is_written = file.output && write_document(document, format, write_to_file, &file, error);
    if (file.packer) deflateEnd(&packer);
    if (is_written) return output_commit(file.output, durability, error);
    if (file.output && !file.has_failed) fail_at(error, "cannot write %s: ", path);
    output_discard(file.output);
    return false;
}

static bool write_to_string(void *context, const char *text, size_t size, bool is_last, Error *error) {
    if (!is_last && !interrupt_check(error)) return false;
    return bytes_append(context, text, size, error);
}

char *format_encode(const Document *document, Format format, Error *error) {
    Bytes text = {0};
    if (write_document(document, format, write_to_string, &text, error)) return text.data;
    memory_free(text.data);
    return NULL;
}
