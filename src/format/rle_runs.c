#include <inttypes.h>

#include "format/rle.h"

typedef struct Cursor {
    int64_t left, x, y;
    const char *first_stray; // a letter that names no state
    bool has_state_letters;
} Cursor;

// Mail and forums break lines anywhere, even inside a count or a two-letter state.
static bool take_count(const Reader *reader, Span *text, int64_t *count, Error *error) {
    const char *start = text->at;
    if (!is_digit(*start)) return true;
    for (*count = 0; is_digit(span_first(*text)); span_skip_blanks(text)) {
        if (*count > (INT64_MAX - 9) / 10)
            return READER_FAIL(reader, start, error, "the count is too large: the limit is 2^63");
        *count = *count * 10 + (*text->at++ - '0');
    }
    return *count > 0 || READER_FAIL(reader, start, error, "a count cannot be 0");
}

// -1 for a sign that is no cell.
static int take_state(Span *text, Cursor *cursor) {
    const char *at = text->at++;
    if (*at == 'b' || *at == '.') return 0;
    if (*at == 'o') return 1;
    if (rle_is_state_letter(*at)) {
        cursor->has_state_letters = true;
        return *at - 'A' + 1;
    }
    if (*at < 'a' || *at > 'z') return -1;
    Span ahead = *text;
    span_skip_blanks(&ahead);
    if (*at >= 'p' && *at <= 'y' && rle_is_state_letter(span_first(ahead))) {
        text->at = ahead.at + 1;
        return RLE_STATE_LETTERS * (*at - 'p' + 1) + *ahead.at - 'A' + 1;
    }
    // Old files mark some of their live cells with x, y and z.
    if (*at < 'x' && !cursor->first_stray) cursor->first_stray = at;
    return 1;
}

static bool advance(const Reader *reader, const char *at, int64_t *coordinate, int64_t count, Error *error) {
    return !__builtin_add_overflow(*coordinate, count, coordinate) ||
           READER_FAIL(reader, at, error, "the pattern is too large: it passes the limit of the coordinates");
}

static bool read_run(Reader *reader, Cursor *cursor, Error *error) {
    Span *text = &reader->text;
    int64_t count = 1;
    if (!take_count(reader, text, &count, error)) return false;
    const char *at = text->at;
    if (span_is_empty(*text) || *at == '!') return true;
    if (*at == '$') {
        text->at++;
        cursor->x = cursor->left;
        return advance(reader, at, &cursor->y, count, error) && interrupt_check(error);
    }
    int state = take_state(text, cursor);
    if (state < 0) return reader_expected(reader, at, "a count, a cell, '$' or '!'", error);
    if (state >= MAX_STATES)
        return READER_FAIL(reader, at, error, "state %d is past the highest, 255", state);
    int64_t x = cursor->x;
    return advance(reader, at, &cursor->x, count, error) &&
           reader_add_cells(reader, at, x, cursor->y, count, state, error);
}

// Most of a large file is short runs of 'b' and 'o', in an order that no processor can predict. This eats as
// many of them as fit one word, without a branch for each, and leaves all else to read_run.
static bool read_short_runs(Reader *reader, Cursor *cursor, Error *error) {
    static const struct {
        uint8_t is_known, scale, digit, is_cell, is_alive;
    } SIGNS[UINT8_MAX + 1] = {
#define DIGIT(n) ['0' + (n)] = {.is_known = 1, .scale = 10, .digit = (n)}
        DIGIT(0),
        DIGIT(1),
        DIGIT(2),
        DIGIT(3),
        DIGIT(4),
        DIGIT(5),
        DIGIT(6),
        DIGIT(7),
        DIGIT(8),
        DIGIT(9),
#undef DIGIT
        ['b'] = {.is_known = 1, .is_cell = 1},
        ['o'] = {.is_known = 1, .is_cell = 1, .is_alive = 1},
    };
    const char *start = reader->text.at;
    const char *done = start;
    uint64_t bits = 0;
    uint64_t used = 0;
    uint64_t count = 0;
    for (const char *at = start; at < reader->text.end; at++) {
        unsigned char sign = (unsigned char)*at;
        if (!SIGNS[sign].is_known || used + count >= 63 || ((sign == '0') & !count)) break;
        uint64_t is_cell = SIGNS[sign].is_cell;
        uint64_t length = (count + !count) & -is_cell;
        bits |= ((((uint64_t)1 << length) - 1) << used) & -(uint64_t)SIGNS[sign].is_alive;
        used += length;
        count = count * SIGNS[sign].scale + SIGNS[sign].digit;
        done = is_cell ? at + 1 : done;
    }
    reader->text.at = done;
    if (done == start) return read_run(reader, cursor, error);
    if (!builder_add_bits(reader->builder, cursor->x, cursor->y, bits, error))
        return reader_blame(reader, start, error);
    return advance(reader, start, &cursor->x, (int64_t)used, error);
}

// Stray letters count as alive only where they cannot be the remarks after a pattern that lacks its end.
static bool judge_ending(const Reader *reader, const Cursor *cursor, bool has_end, Error *error) {
    const char *name = reader->document->name;
    if (cursor->first_stray) {
        if (!has_end || cursor->has_state_letters)
            return reader_expected(reader, cursor->first_stray, "a count, a cell, '$' or '!'", error);
        TextPlace place = reader_place(reader, cursor->first_stray);
        warning("%s:%" PRId64 ":%" PRId64 ": '%c' names no state; such letters are taken as live cells", name,
                place.line, place.column, *cursor->first_stray);
    }
    if (!has_end) warning("%s: the pattern does not end with '!', so it may be cut short", name);
    return true;
}

bool rle_read_runs(Reader *reader, int64_t x, int64_t y, Error *error) {
    Cursor cursor = {.left = x, .x = x, .y = y};
    Span *text = &reader->text;
    for (bool starts_line = true; !span_is_empty(*text) && *text->at != '!';) {
        if (is_blank(*text->at)) {
            starts_line |= *text->at++ == '\n';
        } else if (starts_line && *text->at == '#') {
            if (!reader_add_hash_comment(reader, span_take_line(text), error)) return false;
        } else if (starts_line && *text->at == '@') {
            break;
        } else {
            if (!read_short_runs(reader, &cursor, error)) return false;
            starts_line = false;
        }
    }
    return judge_ending(reader, &cursor, span_take(text, "!"), error);
}
