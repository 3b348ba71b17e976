#include "base/span.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"

Span span_of(const char *text) {
    return (Span){text, text + strlen(text)};
}

char *span_copy(Span span, Error *error) {
    char *copy = memory_new(span_size(span) + 1, 1, error);
    if (copy) memcpy(copy, span.at, span_size(span));
    return copy;
}

bool span_has(Span span, char c) {
    return memchr(span.at, c, span_size(span)) != NULL;
}

bool span_has_any(Span span, const char *set) {
    while (*set && !span_has(span, *set)) set++;
    return *set != '\0';
}

bool span_has_only(Span span, const char *set) {
    Span members = span_of(set);
    while (span.at < span.end && span_has(members, *span.at)) span.at++;
    return span_is_empty(span);
}

static int folded(char c) {
    return is_letter(c) ? c | ' ' : c;
}

bool span_starts_with(Span span, const char *prefix) {
    for (; *prefix; prefix++, span.at++)
        if (span_is_empty(span) || folded(*span.at) != folded(*prefix)) return false;
    return true;
}

bool span_equals(Span span, const char *text) {
    return span_size(span) == strlen(text) && span_starts_with(span, text);
}

bool span_take(Span *span, const char *prefix) {
    if (!span_starts_with(*span, prefix)) return false;
    span->at += strlen(prefix);
    return true;
}

const char *span_find(Span span, const char *text) {
    for (; !span_is_empty(span); span.at++) {
        if (!is_letter(*text)) span.at = memchr(span.at, *text, span_size(span));
        if (!span.at || span_starts_with(span, text)) return span.at;
    }
    return NULL;
}

Span span_take_until(Span *span, char delimiter) {
    const char *found = memchr(span->at, delimiter, span_size(*span));
    Span taken = {span->at, found ? found : span->end};
    span->at = found ? found + 1 : span->end;
    return taken;
}

Span span_take_line(Span *span) {
    return span_take_until(span, '\n');
}

Span span_take_word(Span *span) {
    span_skip_blanks(span);
    const char *start = span->at;
    while (span->at < span->end && !is_blank(*span->at)) span->at++;
    return (Span){start, span->at};
}

int64_t span_take_digits(Span *span) {
    int64_t value = 0;
    for (; is_digit(span_first(*span)); span->at++)
        value = min64(10 * value + *span->at - '0', (int64_t)1 << 40);
    return value;
}
