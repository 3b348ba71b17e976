#include "format/unwrap.h"

#include <string.h>

#include "format/formats.h"

void unwrap_blank(Bytes *text, Span part) {
    memset(text->data + (part.at - text->data), ' ', span_size(part));
}

static void remove_quoting(Bytes *text, Span rest) {
    if (!span_has(rest, '>')) return;
    while (!span_is_empty(rest)) {
        Span line = span_take_line(&rest);
        for (span_skip_blanks(&line); span_first(line) == '>'; span_skip_blanks(&line))
            unwrap_blank(text, (Span){line.at, line.at + 1});
    }
}

static Span before(Span text, const char *closing) {
    const char *end = span_find(text, closing);
    return (Span){text.at, end ? end : text.end};
}

// Each of these two narrows `text` to a block that the line opens, if it opens one.
static bool enter_fence(Span line, Span *text) {
    const char *fence = span_starts_with(line, "~~~") ? "~~~" : "`";
    if (!span_starts_with(line, fence)) return false;
    bool is_block = span_starts_with(line, "```") || *fence == '~';
    Span after = line;
    while (span_first(after) == *fence) after.at++;
    if (!is_block && line.end[-1] != '`' && span_has(after, '`'))
        return false; // a title that starts with code
    // What follows a block's fence is the name of a language, unless the pattern starts right there.
    bool names_language =
        is_block && !span_has_any(after, "`=$!#[,") && is_letter(span_first(span_trim(after)));
    *text = before((Span){names_language ? line.end : after.at, text->end},
                   is_block && *fence == '`' ? "```" : fence);
    return true;
}

static bool enter_forum_tag(Span line, Span *text) {
    const char *tag = span_find(line, "[code");
    if (!tag) return false;
    line.at = tag;
    span_take_until(&line, ']');
    *text = before((Span){line.at, text->end}, "[/code]");
    return true;
}

Span unwrap(Bytes *text) {
    Span whole = {text->data, text->data + text->size};
    remove_quoting(text, whole);
    for (Span rest = whole; !span_is_empty(rest);) {
        Span line = span_trim(span_take_line(&rest));
        if (span_first(line) == '#' || span_first(line) == '!') continue;
        // Wrapping that follows a pattern is part of the remarks after it.
        if (enter_fence(line, &whole) || enter_forum_tag(line, &whole) || rle_is_header(line) ||
            span_starts_with(line, "[M2]"))
            break;
    }
    return whole;
}
