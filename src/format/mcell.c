// MCell's files: keyword lines, with the cells as runs on the "#L" lines.
#include "format/formats.h"
#include "format/rle.h"
#include "rule/unknown.h"

typedef struct Header {
    Span game, rule, golly_rule;
    int64_t width, height, wraps;
} Header;

static bool read_board(const Reader *reader, Span text, Header *header, Error *error) {
    if (!reader_take_count(reader, &text, &header->width, error)) return false;
    span_skip_blanks(&text);
    if (!span_take(&text, "x")) return reader_expected(reader, text.at, "'x'", error);
    if (!reader_take_count(reader, &text, &header->height, error)) return false;
    Grid grid = {.width = header->width, .height = header->height};
    return grid_check(&grid, error) || reader_blame(reader, text.at, error);
}

static bool read_header(Reader *reader, Header *header, Error *error) {
    for (Span rest = reader->text; !span_is_empty(rest);) {
        Span line = span_trim(span_take_line(&rest));
        Span keyword = span_take_word(&line);
        if (span_is_empty(keyword)) continue;
        if (*keyword.at != '#')
            return reader_expected(reader, keyword.at, "a line that starts with '#'", error);
        if (span_equals(keyword, "#GAME")) header->game = span_trim(line);
        if (span_equals(keyword, "#RULE") && !header->rule.at) header->rule = line;
        if (span_equals(keyword, "#GOLLY")) header->golly_rule = line;
        if ((span_equals(keyword, "#BOARD") && !read_board(reader, line, header, error)) ||
            (span_equals(keyword, "#WRAP") && !reader_take_count(reader, &line, &header->wraps, error)) ||
            (span_equals(keyword, "#D") && !reader_add_comment(reader, line, error)))
            return false;
    }
    return true;
}

static bool choose_rule(Reader *reader, const Header *header, Error *error) {
    if (header->golly_rule.at) return reader_set_rule(reader, header->golly_rule, error);
    if (!header->game.at || span_equals(header->game, "Life") || span_equals(header->game, "Generations") ||
        span_equals(header->game, "Larger than Life") || span_equals(header->game, "Special rules"))
        return !header->rule.at || reader_set_rule(reader, header->rule, error);
    // Other games have notations of their own, which could be mistaken for ours. Under a name that nothing
    // has, the cells still load, and running them asks for a rule.
    reader->document->rule_place = reader_place(reader, header->game.at);
    return document_set_rule(reader->document, MCELL_ONLY_RULE, sizeof MCELL_ONLY_RULE - 1, error);
}

// Prefixes run from 'a' here, not from 'p'. -1 for a sign that is no cell.
static int take_state(Span *line) {
    if (span_take(line, ".")) return 0;
    int group = span_first(*line) >= 'a' && span_first(*line) <= 'j' ? *line->at++ - 'a' + 1 : 0;
    return rle_is_state_letter(span_first(*line)) ? group * RLE_STATE_LETTERS + *line->at++ - 'A' + 1 : -1;
}

typedef struct Cursor {
    int64_t x, y;
    int states; // MCell shows any state past these as 1
} Cursor;

static bool read_runs(Reader *reader, Span line, Cursor *cursor, Error *error) {
    for (span_skip_blanks(&line); !span_is_empty(line); span_skip_blanks(&line)) {
        const char *start = line.at;
        int64_t count = 1;
        if (is_digit(*start) && !reader_take_count(reader, &line, &count, error)) return false;
        bool ends_row = span_take(&line, "$");
        if (!coordinates_check((Int128)(ends_row ? cursor->y : cursor->x) + count, 0, error))
            return reader_blame(reader, start, error);
        if (ends_row) {
            *cursor = (Cursor){0, cursor->y + count, cursor->states};
            continue;
        }
        int state = take_state(&line);
        if (state < 0) return reader_expected(reader, line.at, "a count, a cell or '$'", error);
        if (!reader_add_cells(reader, start, cursor->x, cursor->y, count, state < cursor->states ? state : 1,
                              error))
            return false;
        cursor->x += count;
    }
    return interrupt_check(error);
}

static bool read_cells(Reader *reader, Error *error) {
    Rule *rule = NULL;
    if (reader->document->rule && !document_try_rule(reader->document, &rule, error)) return false;
    Cursor cursor = {.states = rule ? rule->states : MAX_STATES};
    rule_release(rule);
    for (Span rest = reader->text; !span_is_empty(rest);) {
        Span line = span_take_line(&rest);
        if (span_equals(span_take_word(&line), "#L") && !read_runs(reader, line, &cursor, error))
            return false;
    }
    return reader_finish_cells(reader, (Rect){0}, error);
}

// From the board's top left to where MCell centres the cells, in Golly's coordinates.
static int64_t centring(int64_t board, int64_t cells) {
    return floor_div(board + 1 - cells, 2) - board / 2;
}

static bool put_on_board(Reader *reader, const Header *header, Error *error) {
    Document *document = reader->document;
    document->grid = (Grid){
        .width = header->width, .height = header->height, .edges = header->wraps ? EDGES_TORUS : EDGES_DEAD};
    Rect bounds = pattern_bounds(document->pattern);
    Pattern *moved = pattern_translate(document->pattern, centring(header->width, bounds.width),
                                       centring(header->height, bounds.height), error);
    if (!moved) return false;
    reader_set_cells(reader, moved, (Rect){0});
    document->anchor = ANCHOR_CENTRE;
    return true;
}

bool mcell_read(Reader *reader, Error *error) {
    Header header = {0};
    return read_header(reader, &header, error) && choose_rule(reader, &header, error) &&
           read_cells(reader, error) &&
           (!header.width || !header.height || put_on_board(reader, &header, error));
}
