#include <inttypes.h>
#include <string.h>

#include "format/rle.h"
#include "pattern/bits.h"

// What a character means to read_short_runs. All zeros for one that it must leave alone.
typedef struct Sign {
    uint8_t count_limit; // the count before it must be less
    uint8_t scale, digit;
    uint8_t is_cell, state;
} Sign;

enum { WORD_CELLS = 64, LONGEST_LIVE_RUN = 16 };

static Sign sign_of_state(int state) {
    return (Sign){
        .count_limit = state ? LONGEST_LIVE_RUN + 1 : WORD_CELLS, .is_cell = 1, .state = (uint8_t)state};
}

typedef struct Cursor {
    int64_t left, x, y;
    const char *first_stray; // a letter that names no state
    bool has_state_letters;
    Sign signs[UINT8_MAX + 1]; // a state letter joins them once read_run has noted its first place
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
        cursor->signs[(unsigned char)*at] = sign_of_state(*at - 'A' + 1);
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

static bool add_states(Reader *reader, const Cursor *cursor, const uint8_t states[WORD_CELLS], int64_t count,
                       Error *error) {
    int planes = planes_for_states((int)max64(2, min64(reader->highest_state, RLE_STATE_LETTERS) + 1));
    uint64_t words[MAX_PLANES], eight;
    for (int plane = 0; plane < planes; plane++) {
        uint64_t word = 0;
        for (int at = 0; at < WORD_CELLS; at += 8) {
            memcpy(&eight, states + at, sizeof eight);
            word |= bits_from_bytes(eight >> plane) << at;
        }
        words[plane] = word & low_bits(count);
    }
    return builder_add_words(reader->builder, cursor->x, cursor->y, words, planes, error);
}

// Most of a large file is short runs, in an order that no processor can predict. This eats as many of them as
// fit one word, without a branch for each, and leaves all else to read_run.
static bool read_short_runs(Reader *reader, Cursor *cursor, Error *error) {
    const char *start = reader->text.at, *end = reader->text.end, *done = start;
    uint8_t states[WORD_CELLS + LONGEST_LIVE_RUN] = {0};
    uint64_t used = 0, count = 0;
    for (const char *at = start; at < end; at++) {
        const Sign *sign = &cursor->signs[(unsigned char)*at];
        if (count >= sign->count_limit || used + count >= WORD_CELLS || (count | (uint64_t)(*at ^ '0')) == 0)
            break;
        // Too many are written, and the next run writes over the rest.
        uint64_t eight = sign->state * LOW_BIT_OF_EACH_BYTE;
        for (size_t part = 0; part < LONGEST_LIVE_RUN; part += sizeof eight)
            memcpy(states + used + part, &eight, sizeof eight);
        used += (count + !count) & -(uint64_t)sign->is_cell;
        count = count * sign->scale + sign->digit;
        done = sign->is_cell ? at + 1 : done;
    }
    reader->text.at = done;
    if (done == start) return read_run(reader, cursor, error);
    return (add_states(reader, cursor, states, (int64_t)used, error) || reader_blame(reader, start, error)) &&
           advance(reader, start, &cursor->x, (int64_t)used, error);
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
    for (int digit = 0; digit <= 9; digit++)
        cursor.signs['0' + digit] = (Sign){WORD_CELLS, .scale = 10, .digit = (uint8_t)digit};
    cursor.signs['b'] = cursor.signs['.'] = sign_of_state(0);
    cursor.signs['o'] = sign_of_state(1);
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
