// A stretch of text, eaten from the front. Letters and blanks here are ASCII's, whatever the locale.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

typedef struct Span {
    const char *at, *end;
} Span;

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\n';
}

static inline bool is_control(char c) {
    return (unsigned char)c < ' ' || c == '\x7f';
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline size_t span_size(Span span) {
    return (size_t)(span.end - span.at);
}

static inline bool span_is_empty(Span span) {
    return span.at == span.end;
}

// '\0' if it is empty.
static inline char span_first(Span span) {
    return (char)(span_is_empty(span) ? '\0' : *span.at);
}

static inline void span_skip_blanks(Span *span) {
    while (span->at < span->end && is_blank(*span->at)) span->at++;
}

static inline Span span_trim(Span span) {
    span_skip_blanks(&span);
    while (span.at < span.end && is_blank(span.end[-1])) span.end--;
    return span;
}

Span span_of(const char *text);
char *span_copy(Span span, Error *error);

bool span_has(Span span, char c);
bool span_has_any(Span span, const char *set);
bool span_has_only(Span span, const char *set);

// These ignore letter case.
bool span_equals(Span span, const char *text);
bool span_starts_with(Span span, const char *prefix);
// Eats the prefix if it is there.
bool span_take(Span *span, const char *prefix);
// Where the text first occurs, or NULL.
const char *span_find(Span span, const char *text);

// Each eats and returns what comes before the delimiter, and eats that too.
Span span_take_until(Span *span, char delimiter);
Span span_take_line(Span *span);
// The next stretch without blanks.
Span span_take_word(Span *span);
// The number that the leading digits spell, 0 if there are none. It stops growing at 2^40.
int64_t span_take_digits(Span *span);
