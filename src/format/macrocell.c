// Golly's macrocell files: a quadtree, a node a line. They are never expanded to cells.
#include "format/formats.h"
#include "pattern/listing.h"
#include "rule/notation/notation.h"

// Where the root's south-east quadrant starts.
enum { CENTRE_X = 0, CENTRE_Y = 1, BITMAP_SIDE = 1 << LISTED_BITMAP_LEVEL, MAX_LEVEL = 1 << 12 };

static bool read_bitmap(const Reader *reader, Span line, ListedNode *node, Error *error) {
    *node = (ListedNode){.level = LISTED_BITMAP_LEVEL, .is_bitmap = true};
    for (int x = 0, y = 0; line.at < line.end; line.at++) {
        if (*line.at == '$') {
            x = 0;
            y += y < BITMAP_SIDE;
            continue;
        }
        if (*line.at != '*' && *line.at != '.')
            return reader_expected(reader, line.at, "'.', '*' or '$'", error);
        if (x >= BITMAP_SIDE || y >= BITMAP_SIDE)
            return READER_FAIL(reader, line.at, error, "a leaf has only 8 x 8 cells");
        node->bitmap |= (uint64_t)(*line.at == '*') << (y * BITMAP_SIDE + x++);
    }
    return true;
}

static bool read_quadrants(Reader *reader, Span line, ListedNode *node, Error *error) {
    const char *start = line.at;
    int64_t number = 0;
    if (!reader_take_count(reader, &line, &number, error)) return false;
    if (number > MAX_LEVEL)
        return READER_FAIL(reader, start, error, "the tree is too deep: the limit is %d levels", MAX_LEVEL);
    *node = (ListedNode){.level = (int)number};
    for (int i = 0; i < 4; i++) {
        if (!reader_take_count(reader, &line, &number, error)) return false;
        node->quadrants[i] = (uint64_t)number;
        if (node->level != LISTED_STATES_LEVEL || number <= reader->highest_state || number >= MAX_STATES)
            continue;
        reader->highest_state = (int)number;
        reader->highest_state_at = start;
    }
    return span_is_empty(line) || reader_expected(reader, span_trim(line).at, "the end of the line", error);
}

static bool read_hash_line(Reader *reader, Span line, Span *rule, Error *error) {
    Span rest = line;
    Span tag = span_take_word(&rest);
    if (span_equals(tag, "#G")) return reader_take_count(reader, &rest, &reader->document->generation, error);
    if (span_equals(tag, "#R")) *rule = rest;
    return span_equals(tag, "#R") || span_starts_with(tag, "#FRAME") ||
           reader_add_hash_comment(reader, line, error);
}

static bool read_lines(Reader *reader, Listing *listing, Error *error) {
    Span rule = {0};
    for (Span rest = reader->text; !span_is_empty(rest);) {
        Span line = span_trim(span_take_line(&rest));
        if (span_is_empty(line) || span_starts_with(line, "[M2]")) continue;
        if (*line.at == '#') {
            if (!read_hash_line(reader, line, &rule, error)) return false;
            continue;
        }
        ListedNode node;
        bool is_read = is_digit(*line.at) ? read_quadrants(reader, line, &node, error)
                                          : read_bitmap(reader, line, &node, error);
        if (!is_read || !interrupt_check(error)) return false;
        if (!listing_add(listing, &node, error)) return reader_blame(reader, line.at, error);
    }
    return !rule.at || reader_set_rule(reader, rule, error);
}

bool macrocell_read(Reader *reader, Error *error) {
    Listing *listing = listing_create(error);
    if (!listing || !read_lines(reader, listing, error)) {
        listing_destroy(listing);
        return false;
    }
    Pattern *pattern = listing_finish(listing, CENTRE_X, CENTRE_Y, error);
    if (!pattern) return document_blame(reader->document, (TextPlace){0}, error);
    reader->document->anchor = ANCHOR_CENTRE;
    reader_set_cells(reader, pattern, (Rect){0});
    return true;
}

static void put_bitmap(Writer *writer, uint64_t bitmap) {
    for (; bitmap; bitmap >>= BITMAP_SIDE) {
        for (uint64_t row = bitmap & low_bits(BITMAP_SIDE); row; row >>= 1)
            writer_put(writer, row & 1 ? '*' : '.');
        writer_put(writer, '$');
    }
}

static bool put_node(void *context, const ListedNode *node, Error *error) {
    (void)error; // the writer holds the same one
    Writer *writer = context;
    if (node->is_bitmap) {
        put_bitmap(writer, node->bitmap);
    } else {
        writer_put_integer(writer, node->level);
        for (int i = 0; i < 4; i++) {
            writer_put(writer, ' ');
            writer_put_integer(writer, (int64_t)node->quadrants[i]);
        }
    }
    writer_put(writer, '\n');
    return !writer->has_failed;
}

// Golly runs any rule file with its many-state algorithm, which takes no bitmaps, even for two states.
static bool choose_leaves(const Writer *writer, bool *uses_bitmaps, Error *error) {
    const Rule *rule = writer->rule;
    if (!rule || rule->states > 2 || pattern_highest_state(writer->document->pattern) > 1) return true;
    Rule *spelt = notation_parse(rule->name, error);
    *uses_bitmaps = spelt != NULL;
    rule_release(spelt);
    return *uses_bitmaps || error->kind == ERROR_FAILED;
}

bool macrocell_write(Writer *writer, Error *error) {
    const Document *document = writer->document;
    if (document->rule_source)
        warning("a macrocell file cannot hold the rule file that came with the pattern");
    writer_put_text(writer, "[M2] (cellua " CELLUA_VERSION ")\n#R ");
    writer_put_rule(writer);
    if (document->generation) {
        writer_put_text(writer, "\n#G ");
        writer_put_integer(writer, document->generation);
    }
    writer_put(writer, '\n');
    writer_put_comments(writer, "#C ", true);
    bool uses_bitmaps = false;
    return choose_leaves(writer, &uses_bitmaps, error) &&
           pattern_each_node(document->pattern, CENTRE_X, CENTRE_Y, uses_bitmaps, put_node, writer, error);
}
