// Run-length encoding, with Golly's extensions: "#CXRLE", many states and an embedded rule.
#include "format/formats.h"
#include "format/rle.h"

// Eats "key =" and the blanks around it, and returns the key; or eats nothing and returns nothing.
static Span take_key(Span *line) {
    Span rest = *line;
    while (is_blank(span_first(rest)) || span_first(rest) == ',' || span_first(rest) == ';') rest.at++;
    Span key = {rest.at, rest.at};
    while (key.end < rest.end && is_letter(*key.end)) key.end++;
    rest.at = key.end;
    span_skip_blanks(&rest);
    if (span_is_empty(key) || !span_take(&rest, "=")) return (Span){key.at, key.at};
    *line = span_trim(rest);
    return key;
}

bool rle_is_header(Span line) {
    Span key = take_key(&line);
    if (span_equals(key, "rule")) return true;
    bool starts_number = span_is_empty(line) || !is_letter(*line.at);
    return (span_equals(key, "x") || span_equals(key, "y")) && starts_number;
}

bool rle_is_body(Span line) {
    Span body = span_take_until(&line, '!');
    bool has_end = body.end < line.at;
    if (span_has_only(body, "0123456789bo$ ")) return span_has_any(body, "bo$");
    if (!span_has(body, '$') && !has_end) {
        if (!span_has_any(body, "0123456789") || !span_has(body, '.')) return false;
    }
    // A stray sign among the runs is for the reader to point at.
    if (span_has(body, '$') && span_has(body, 'o') && span_has_any(body, "0123456789") &&
        !span_has(body, ' '))
        return true;
    for (const char *at = body.at; at < body.end; at++) {
        bool is_prefix = *at >= 'p' && *at <= 'y' && rle_is_state_letter(at[1]);
        if (!is_prefix && !rle_is_state_letter(*at) && !span_has_only((Span){at, at + 1}, "0123456789.$"))
            return false;
    }
    return !span_is_empty(body);
}

// The rule may have blanks in it, and another key, a remark or the cells may follow it on the line.
static Span take_rule(Span *line) {
    Span rule = {line->at, line->at};
    for (Span rest = *line; !span_is_empty(rest);) {
        Span ahead = rest;
        if (!span_is_empty(take_key(&ahead))) break;
        Span word = span_take_word(&rest);
        bool is_first = span_is_empty(rule);
        if (span_has_any(word, "$!") || (!is_first && span_has(word, 'o') && rle_is_body(word))) break;
        if (!is_first && (span_first(word) == '(' || span_first(word) == '#')) {
            line->at = line->end;
            break;
        }
        rule.end = line->at = word.end;
    }
    while (rule.end > rule.at && (rule.end[-1] == ',' || rule.end[-1] == ';')) rule.end--;
    return rule;
}

// Leaves in `line` any cells that follow the header.
static bool read_header(Reader *reader, Span *line, Span *rule, Error *error) {
    for (Span key = take_key(line); !span_is_empty(key); key = take_key(line)) {
        Document *document = reader->document;
        if (span_equals(key, "x") || span_equals(key, "y")) {
            int64_t *side = span_equals(key, "x") ? &document->header_width : &document->header_height;
            if (!reader_take_integer(reader, line, side, error)) return false;
        } else if (span_equals(key, "rule")) {
            Span text = take_rule(line);
            if (!span_is_empty(text)) *rule = text;
        } else {
            span_take_until(line, ',');
        }
    }
    if (span_has_only(*line, " \t,;")) line->at = line->end;
    return true;
}

static bool read_extensions(Reader *reader, Span line, Rect *frame, Error *error) {
    while (!span_is_empty(line)) {
        Span key = take_key(&line);
        if (span_equals(key, "Pos")) {
            if (!reader_take_integer(reader, &line, &frame->x, error)) return false;
            span_skip_blanks(&line);
            if (!span_take(&line, ",")) return reader_expected(reader, line.at, "a comma", error);
            if (!reader_take_integer(reader, &line, &frame->y, error)) return false;
            if (!coordinates_check(frame->x, frame->y, error)) return reader_blame(reader, key.at, error);
            reader->document->anchor = ANCHOR_CENTRE;
        } else if (span_equals(key, "Gen")) {
            if (!reader_take_count(reader, &line, &reader->document->generation, error)) return false;
            if (!span_is_empty(line) && !is_blank(*line.at))
                return reader_expected(reader, line.at, "a digit", error);
        } else {
            span_take_word(&line);
        }
    }
    return true;
}

static bool read_hash_line(Reader *reader, Span line, Rect *frame, Span *rule, Error *error) {
    Span rest = line;
    Span tag = span_take_word(&rest);
    if (span_equals(tag, "#CXRLE")) return read_extensions(reader, rest, frame, error);
    if (!span_equals(tag, "#R") && !span_equals(tag, "#P"))
        return reader_add_hash_comment(reader, line, error);
    // With two numbers these lines give a position, which Golly ignores.
    if (span_equals(tag, "#R") && !span_has_only(rest, "0123456789+- \t") && !rule->at) *rule = rest;
    return true;
}

// Leaves the reader's text at the first cell.
static bool read_preamble(Reader *reader, Rect *frame, Error *error) {
    Span rule = {0};
    for (Span rest = reader->text; !span_is_empty(rest); reader->text = rest) {
        Span line = span_trim(span_take_line(&rest));
        if (span_first(line) == '#') {
            if (!read_hash_line(reader, line, frame, &rule, error)) return false;
            continue;
        }
        if (rle_is_header(line) && !read_header(reader, &line, &rule, error)) return false;
        if (span_is_empty(line)) continue;
        reader->text.at = line.at;
        break;
    }
    return !rule.at || reader_set_rule(reader, rule, error);
}

static bool read_postscript(Reader *reader, Error *error) {
    for (Span rest = reader->text; !span_is_empty(rest);) {
        Span line = span_trim(span_take_line(&rest));
        if (rle_is_header(line)) break; // a second pattern
        if (span_starts_with(line, "#C ") && !reader_add_hash_comment(reader, line, error)) return false;
        if (span_starts_with(line, "@RULE ")) {
            reader->document->rule_source_place = reader_place(reader, line.at);
            reader->document->rule_source = span_copy((Span){line.at, rest.end}, error);
            return reader->document->rule_source != NULL;
        }
    }
    return true;
}

// A header that is too small for the cells, or too large for the plane, says nothing about them.
static Rect choose_frame(const Document *document, Rect start) {
    Rect claimed = {start.x, start.y, document->header_width, document->header_height};
    Rect bounds = pattern_bounds(document->pattern);
    bool is_possible = claimed.width >= 0 && claimed.height >= 0 && claimed.width <= COORDINATE_LIMIT &&
                       claimed.height <= COORDINATE_LIMIT && rect_contains(RECT_EVERYTHING, claimed);
    if (is_possible && (rect_is_empty(bounds) || rect_contains(claimed, bounds))) return claimed;
    return rect_is_empty(bounds) ? start : rect_union((Rect){start.x, start.y, 1, 1}, bounds);
}

bool rle_read(Reader *reader, Error *error) {
    Rect start = {0};
    if (!read_preamble(reader, &start, error) || !rle_read_runs(reader, start.x, start.y, error) ||
        !read_postscript(reader, error) || !reader_finish_cells(reader, start, error))
        return false;
    reader->document->frame = choose_frame(reader->document, start);
    return true;
}
