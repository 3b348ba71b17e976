#include "format/matrix.h"

#include <inttypes.h>

enum { QUOTE_SIZE = 24 };

static bool take_exponent(Span *text, int64_t *exponent) {
    if (!span_take(text, "e")) return true;
    bool is_negative = !span_take(text, "+") && span_take(text, "-");
    if (!is_digit(span_first(*text))) return false;
    int64_t value = span_take_digits(text);
    *exponent += is_negative ? -value : value;
    return true;
}

// Exact, where strtod would round 0.99999999999999999 to a state and obey the locale.
static bool state_from_number(Span text, int *state) {
    bool is_negative = !span_take(&text, "+") && span_take(&text, "-");
    int64_t value = 0;    // without the zeros that end it
    int64_t zeros = 0;    // those
    int64_t exponent = 0; // of the last digit
    bool has_digit = false;
    for (bool has_point = false; !span_is_empty(text); text.at++) {
        if (!has_point && (*text.at == '.' || *text.at == ',')) {
            has_point = true;
            continue;
        }
        if (!is_digit(*text.at)) break;
        has_digit = true;
        exponent -= has_point;
        zeros++;
        if (*text.at == '0') continue;
        for (; zeros > 0 && value < MAX_STATES; zeros--) value *= 10;
        value += *text.at - '0';
        if (value >= MAX_STATES) return false;
    }
    if (!has_digit || !take_exponent(&text, &exponent) || !span_is_empty(text)) return false;
    for (exponent += zeros; value && value < MAX_STATES && exponent > 0; exponent--) value *= 10;
    *state = (int)value;
    return value == 0 || (!is_negative && exponent == 0 && value < MAX_STATES);
}

bool matrix_spelt_state(Span text, int *state) {
    if (state_from_number(text, state)) return true;
    *state = span_equals(text, "true") || (span_size(text) == 1 && span_has_only(text, "xXoO*"));
    return *state || span_equals(text, "false") || span_equals(text, ".");
}

bool matrix_refuse_state(const Reader *reader, Span text, Error *error) {
    int size = 0;
    while (size < QUOTE_SIZE && text.at + size < text.end && text.at[size] >= ' ' && text.at[size] <= '~')
        size++;
    if (size == 0) return reader_expected(reader, text.at, "a state from 0 to 255", error);
    return READER_FAIL(reader, text.at, error, "expected a state from 0 to 255, not '%.*s%s'", size, text.at,
                       text.at + size < text.end ? "..." : "");
}

bool matrix_refuse_row(const Reader *reader, const char *at, int64_t cells, int64_t width, Error *error) {
    return READER_FAIL(reader, at, error,
                       "the rows differ in length: this one has %" PRId64 " cells, not %" PRId64, cells,
                       width);
}

bool matrix_is_comment(Span line) {
    static const char *const FIELDS[] = {"#,",     "#;",    "#DIV/0!", "#N/A",   "#NAME?",
                                         "#NULL!", "#NUM!", "#REF!",   "#VALUE!"};
    span_skip_blanks(&line);
    if (span_first(line) != '#') return span_first(line) == '!';
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++)
        if (span_starts_with(line, FIELDS[i])) return false;
    return true;
}

bool matrix_take_row(Reader *reader, Span *rest, Span *row, Error *error) {
    for (*row = (Span){0}; !span_is_empty(*rest);) {
        Span line = span_take_line(rest);
        if (!matrix_is_comment(line)) {
            *row = line;
            break;
        }
        line = span_trim(line);
        if (!(span_take(&line, "!") ? reader_add_comment : reader_add_hash_comment)(reader, line, error))
            return false;
    }
    return interrupt_check(error);
}
