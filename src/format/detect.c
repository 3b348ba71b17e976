// A format with a header is known by it, and whatever stands above the header is a title. Any other format is
// known by its first row. There a line is skipped only if it reads as words, so that a damaged first row is
// an error rather than a pattern with a row missing.
#include "format/detect.h"

#include "format/apgcode.h"
#include "format/formats.h"
#include "format/matrix.h"
#include "format/unwrap.h"

static bool is_header(Span line, Format *format) {
    if (span_take(&line, "#Life")) {
        span_skip_blanks(&line);
        *format = span_starts_with(line, "1.06") ? FORMAT_LIFE_106 : FORMAT_LIFE_105;
        return span_is_empty(line) || span_starts_with(line, "1.0");
    }
    *format = span_starts_with(line, "#MCell") ? FORMAT_MCELL
              : span_starts_with(line, "[M2]") ? FORMAT_MACROCELL
                                               : FORMAT_RLE;
    return *format != FORMAT_RLE || rle_is_header(line);
}

static bool ends_rle(Span line) {
    return span_has(line, '$') && line.end[-1] == '!' && rle_is_body(line);
}

static const char *find_header(Span rest, Format *format) {
    while (!span_is_empty(rest)) {
        Span line = span_trim(span_take_line(&rest));
        if (is_header(line, format)) return line.at;
        if (ends_rle(line)) break;
    }
    return NULL;
}

static void blank_titles(Bytes *text, Span above) {
    while (!span_is_empty(above)) {
        Span line = span_take_line(&above);
        if (span_first(span_trim(line)) != '#') unwrap_blank(text, line);
    }
}

// A word has more letters that no cell is written with than marks that cells are written with.
static bool is_word(Span token) {
    int64_t balance = 0;
    for (const char *at = token.at; at < token.end; at++) {
        Span character = {at, at + 1};
        if (span_has_only(character, ".*O$") || (is_digit(*at) && is_digit(*token.at)))
            balance--;
        else if ((is_letter(*at) && !span_has_only(character, "bo")) || (unsigned char)*at >= 0xc0)
            balance++;
    }
    return balance > 0;
}

static Span take_token(Span *line) {
    const char *start = line->at;
    while (line->at < line->end && !span_has_only((Span){line->at, line->at + 1}, " \t,;|")) line->at++;
    Span token = {start, line->at};
    if (line->at < line->end) line->at++;
    return token;
}

// Whether the line reads as words rather than as cells.
static bool is_prose(Span line, bool stands_apart) {
    int64_t words = 0;
    int64_t states = 0;
    bool starts_with_state = false;
    while (!span_is_empty(line)) {
        Span token = take_token(&line);
        int state = 0;
        bool is_state = matrix_state(token, &state);
        starts_with_state |= !words && (is_state || span_is_empty(token));
        states += is_state;
        words += !is_state && is_word(token);
    }
    return words > 0 && (stands_apart || words >= states + (states && starts_with_state));
}

static bool is_followed_by_blank(Span rest) {
    return !span_is_empty(rest) && span_has_only(span_take_line(&rest), " ");
}

static bool is_underline(Span line) {
    return span_has_only(line, "=") || span_has_only(line, "-");
}

static bool starts_json(Span line) {
    if (!span_take(&line, "np.array(")) span_take(&line, "array(");
    if (!span_take(&line, "[") && !span_take(&line, "{")) return false;
    Span first = take_token(&line);
    return !is_word(first) || span_has_any(first, "[{\"") || span_starts_with(first, "true") ||
           span_starts_with(first, "false");
}

// "#" is a live cell too, but only in a picture that has no other sign for one.
static bool starts_hash_picture(Span text) {
    while (!span_is_empty(text)) {
        Span row = span_trim(span_take_line(&text));
        if (!span_has_only(row, "#._- ")) return false;
        if (span_has(row, '.') && span_has(row, '#')) break;
    }
    return true;
}

typedef struct Above {
    bool has_plaintext_comment, has_block_line, is_title, has_row_labels;
} Above;

static bool is_first_row(Span raw_line, Span rest, Above above, Format *format) {
    Span line = span_trim(raw_line);
    bool is_lone_field = span_has(raw_line, '\t') && (span_size(line) == 1 || raw_line.end[-1] == '\t');
    if (span_has_only(line, "0123456789") && !is_lone_field) {
        // A count can be cut from its symbol by a line break.
        *format = rle_is_body(span_trim(span_take_line(&rest))) ? FORMAT_RLE : FORMAT_DIGITS;
    } else if (starts_json(line)) {
        *format = FORMAT_JSON;
    } else if (apgcode_has_prefix(line.at)) {
        *format = FORMAT_APGCODE;
    } else if (plaintext_is_row(line, above.has_plaintext_comment)) {
        *format = above.has_block_line ? FORMAT_LIFE_105 : FORMAT_PLAINTEXT;
    } else if (delimited_row_likeness(raw_line, above.has_row_labels, format) != LIKELY) {
        *format = FORMAT_RLE;
        // Lines of bare 'b' and 'o' are more likely rows than one long row.
        return rle_is_body(line) && span_has_any((Span){line.at, rest.end}, "$!123456789");
    }
    return true;
}

static bool refuse(const Reader *reader, Span line, Error *error) {
    return READER_FAIL(reader, line.at, error,
                       "not a pattern: this line starts no RLE, plaintext, Life, MCell, macrocell or matrix");
}

// Drops remarks that follow the rows after a blank line.
static void drop_closing_remarks(Span *text, const char *rows) {
    for (Span head = span_trim((Span){rows, text->end}); head.at < head.end;) {
        Span line = {head.end, head.end};
        while (line.at > head.at && line.at[-1] != '\n') line.at--;
        if (line.at == head.at) return;
        head.end = line.at - 1;
        if (span_is_empty(span_trim(line)))
            text->end = line.at;
        else if (!is_prose(span_trim(line), true))
            return;
    }
}

static bool find_first_row(Reader *reader, Bytes *text, Error *error) {
    Format *format = &reader->document->format;
    Above above = {0};
    Span first_title = {0};
    bool has_tried_hashes = false;
    for (Span rest = reader->text; !span_is_empty(rest);) {
        Span from_here = rest;
        Span raw_line = span_take_line(&rest);
        Span line = span_trim(raw_line);
        if (span_has_only(line, ",;")) {
            if (above.is_title) unwrap_blank(text, raw_line);
            continue;
        }
        if (span_has_only(line, "#._- ") && *line.at == '#' && !has_tried_hashes) {
            has_tried_hashes = true;
            *format = FORMAT_PLAINTEXT;
            if (starts_hash_picture(from_here)) return true;
        }
        if (matrix_is_comment(line)) {
            above.has_plaintext_comment |= *line.at == '!';
            above.has_block_line |= span_equals(span_take_word(&line), "#P");
        } else if (above.is_title && is_underline(line)) {
            unwrap_blank(text, raw_line);
        } else if (is_first_row(raw_line, rest, above, format)) {
            reader->has_row_labels = above.has_row_labels;
            if (*format != FORMAT_RLE) drop_closing_remarks(&reader->text, line.at);
            return true;
        } else if (is_prose(line, is_followed_by_blank(rest))) {
            above.is_title = true;
            if (!first_title.at) first_title = line;
            above.has_row_labels =
                span_has_only((Span){raw_line.at, raw_line.at + 1}, ",;") || span_starts_with(line, "\"\"");
            unwrap_blank(text, raw_line);
        } else {
            // A table's reader can point at the very field.
            return delimited_row_likeness(raw_line, false, format) == DAMAGED || refuse(reader, line, error);
        }
    }
    if (first_title.at) return refuse(reader, first_title, error);
    *format = FORMAT_PLAINTEXT;
    return above.has_plaintext_comment ||
           READER_FAIL(reader, reader->text.at, error, "the file is empty but for comments");
}

static bool is_markup(Span text) {
    return span_take(&text, "<") &&
           (is_letter(span_first(text)) || span_take(&text, "!") || span_take(&text, "?"));
}

bool detect_format(Reader *reader, Bytes *text, Error *error) {
    Span content = span_trim((Span){text->data, text->data + text->size});
    if (is_markup(content))
        return READER_FAIL(reader, content.at, error, "not a pattern: this is an HTML or XML page");
    reader->text = unwrap(text);
    if (span_is_empty(span_trim(reader->text)))
        return fail(error, "the file is empty") || document_blame(reader->document, (TextPlace){0}, error);

    const char *header = find_header(reader->text, &reader->document->format);
    if (!header) return find_first_row(reader, text, error);
    blank_titles(text, (Span){reader->text.at, header});
    return true;
}
