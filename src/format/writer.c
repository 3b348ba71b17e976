#include "format/writer.h"

#include <inttypes.h>

#include "base/utf8.h"
#include "format/grid_note.h"
#include "rule/suffix.h"

bool writer_flush(Writer *writer, bool is_last) {
    if (!writer->has_failed)
        writer->has_failed =
            !writer->sink(writer->sink_context, writer->buffer, writer->used, is_last, writer->error);
    writer->used = 0;
    return !writer->has_failed;
}

void writer_put_span(Writer *writer, Span text) {
    while (text.at < text.end) writer_put(writer, *text.at++);
}

void writer_put_text(Writer *writer, const char *text) {
    while (*text) writer_put(writer, *text++);
}

void writer_put_integer(Writer *writer, int64_t value) {
    char digits[UINT128_TEXT_SIZE];
    int count = 0;
    if (value < 0) writer_put(writer, '-');
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        digits[count++] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    while (count) writer_put(writer, digits[--count]);
}

void writer_put_rule(Writer *writer) {
    const char *named = writer->document->rule;
    char suffix[SUFFIX_TEXT_SIZE];
    suffix_format(&writer->document->grid, suffix);
    writer_put_text(writer, writer->rule ? writer->rule->name : named);
    writer_put_text(writer, suffix);
}

// Golly reads the tail of a very long line as cells, so such a comment becomes several.
static void put_comment(Writer *writer, const char *mark, Span text) {
    enum { LONGEST_COMMENT = 4000 };
    do {
        Span line = {text.at, span_size(text) > LONGEST_COMMENT ? text.at + LONGEST_COMMENT : text.end};
        while (line.end < text.end && utf8_is_continuation(*line.end)) line.end++;
        writer_put_span(writer, span_is_empty(line) ? span_trim(span_of(mark)) : span_of(mark));
        writer_put_span(writer, line);
        writer_put(writer, '\n');
        text.at = line.end;
    } while (!span_is_empty(text));
}

void writer_put_comments(Writer *writer, const char *mark, bool notes_grid) {
    const Document *document = writer->document;
    for (Span rest = span_of(document->comments ? document->comments : ""); !span_is_empty(rest);) {
        Span line = span_take_line(&rest);
        bool has_tags = document->format == FORMAT_RLE;
        const char *tag = !has_tags                        ? mark
                          : span_take(&line, NAME_LABEL)   ? "#N "
                          : span_take(&line, AUTHOR_LABEL) ? "#O "
                                                           : mark;
        put_comment(writer, tag, line);
    }
    char note[GRID_NOTE_SIZE];
    if (notes_grid && grid_note_write(&document->grid, writer->rule, note))
        put_comment(writer, mark, span_of(note));
}

enum { PIECE_CELLS = 1 << 20, BAND_ROWS = 64 };

static void put_cells(Writer *writer, const RowStyle *style, const Block *band, int64_t y, int64_t count,
                      bool starts_row) {
    for (int64_t x = 0; x < count; x++) {
        if (x > 0 || !starts_row) writer_put_text(writer, style->between_cells);
        int state =
            band->planes == 1 ? (int)(block_row(band, 0, y)[x / 64] >> (x % 64) & 1) : block_get(band, x, y);
        if (style->letters)
            writer_put(writer, style->letters[state]);
        else if (state < 10)
            writer_put(writer, (char)('0' + state));
        else
            writer_put_integer(writer, state);
    }
}

// The band is several whole rows of the frame, or a piece of one very long row.
static void put_row(Writer *writer, const RowStyle *style, Block *band, int64_t y) {
    Rect frame = writer->document->frame;
    if (y > 0) writer_put_text(writer, style->between_rows);
    writer_put_text(writer, style->row_start);
    for (int64_t x = 0; x < frame.width && !writer->has_failed; x += band->width) {
        if (y % band->height == 0)
            pattern_read(writer->document->pattern, (Viewport){frame.x + x, frame.y + y, 1}, band);
        put_cells(writer, style, band, y % band->height, min64(band->width, frame.width - x), x == 0);
    }
    writer_put_text(writer, style->row_end);
}

bool writer_put_rows(Writer *writer, RowStyle style, Error *error) {
    Rect frame = writer->document->frame;
    int planes = planes_for_states(pattern_highest_state(writer->document->pattern) + 1);
    Block band = {0};
    if (!block_create(&band, max64(1, min64(frame.width, PIECE_CELLS)),
                      frame.width > PIECE_CELLS ? 1 : max64(1, min64(frame.height, BAND_ROWS)), planes,
                      error))
        return false;
    for (int64_t y = 0; y < frame.height && !writer->has_failed; y++) put_row(writer, &style, &band, y);
    block_destroy(&band);
    return true;
}

bool writer_check_population(const Writer *writer, int64_t limit, Error *error) {
    Population population = pattern_population(writer->document->pattern);
    char digits[UINT128_TEXT_SIZE];
    return population <= (Population)limit ||
           fail(error,
                "%s live cells are too many for this format: the limit is %" PRId64 "; use macrocell (.mc)",
                uint128_to_text(population, digits), limit);
}
