// Any bytes give a message or a document, and what is written of a document reads back as the same cells.
#include <string.h>

#include "format/format.h"
#include "format/placement.h"
#include "target.h"

enum { MAX_POPULATION = 10000, MAX_SIDE = 300 };

static bool is_small(const Document *document) {
    return pattern_population(document->pattern) <= MAX_POPULATION && document->grid.width <= MAX_SIDE &&
           document->grid.height <= MAX_SIDE;
}

static void check_round_trip(const Document *document, Format format) {
    Error error;
    char *text = format_encode(document, format, &error);
    Document *copy = text ? format_parse(text, strlen(text), "copy", NULL, &error) : NULL;
    // A rule that nothing knows is written as it came, and may be junk.
    Rule *rule = document_rule(document, &error);
    require(!text || copy || !rule, "what is written can be read");
    Document *before = copy && rule ? placement_settle(document, &error) : NULL;
    Document *after = before ? placement_settle(copy, &error) : NULL;
    if (after) {
        bool is_equal = true;
        pattern_equal(before->pattern, after->pattern, &is_equal, &error);
        require(is_equal && after->generation == before->generation, "a round trip changes nothing");
    }
    rule_release(rule);
    document_destroy(after);
    document_destroy(before);
    document_destroy(copy);
    memory_free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    memory_set_limit(FUZZ_MEMORY_LIMIT);
    Error error = {0};
    Document *document = format_parse((const char *)data, size, "input", NULL, &error);
    require(document || error.message[0], "a refusal has a message");
    if (!document) return 0;
    Rect bounds = pattern_bounds(document->pattern);
    require(rect_is_empty(bounds) || rect_contains(document->frame, bounds), "the frame holds every cell");
    if (is_small(document)) {
        check_round_trip(document, FORMAT_RLE);
        check_round_trip(document, FORMAT_MACROCELL);
    }
    document_destroy(document);
    return 0;
}
