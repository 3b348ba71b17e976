#include "format/document.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/span.h"
#include "rule/parse.h"

Document *document_create(Pattern *pattern, Anchor anchor, Error *error) {
    Document *document = pattern ? memory_new(1, sizeof *document, error) : NULL;
    if (!document) {
        pattern_release(pattern);
        return NULL;
    }
    *document = (Document){
        .pattern = pattern, .anchor = anchor, .frame = pattern_bounds(pattern), .grid = GRID_PLANE};
    return document;
}

static bool copy_optional(char **copy, const char *text, Error *error) {
    if (text) *copy = memory_copy_string(text, error);
    return !text || *copy;
}

Document *document_derive(const Document *model, Pattern *pattern, Anchor anchor, Error *error) {
    Document *document = document_create(pattern, anchor, error);
    if (!document) return NULL;
    document->format = model->format;
    document->rule_place = model->rule_place;
    document->rule_source_place = model->rule_source_place;
    document->known_rule = model->known_rule ? rule_retain(model->known_rule) : NULL;
    document->grid = model->grid;
    document->generation = model->generation;
    if (copy_optional(&document->name, model->name, error) &&
        copy_optional(&document->folder, model->folder, error) &&
        copy_optional(&document->rule, model->rule, error) &&
        copy_optional(&document->rule_source, model->rule_source, error) &&
        (!model->comments || document_add_comment(document, model->comments, model->comments_size, error)))
        return document;
    document_destroy(document);
    return NULL;
}

void document_destroy(Document *document) {
    if (!document) return;
    memory_free(document->name);
    memory_free(document->folder);
    pattern_release(document->pattern);
    memory_free(document->rule);
    memory_free(document->rule_source);
    rule_release(document->known_rule);
    memory_free(document->comments);
    memory_free(document);
}

static void replace_rule(Document *document, char *text, Rule *known) {
    memory_free(document->rule);
    rule_release(document->known_rule);
    document->rule = text;
    document->known_rule = known;
}

bool document_set_rule(Document *document, const char *text, size_t size, Error *error) {
    char *rule = span_copy((Span){text, text + size}, error);
    if (!rule) return false;
    char *colon = strchr(rule, ':');
    if (colon && !suffix_parse(rule, colon, &document->grid, error)) {
        memory_free(rule);
        return false;
    }
    if (colon) *colon = '\0';
    if (!*rule) {
        memory_free(rule);
        rule = NULL;
    }
    replace_rule(document, rule, NULL);
    return true;
}

bool document_set_known_rule(Document *document, Rule *rule, Error *error) {
    char *name = memory_copy_string(rule->name, error);
    if (!name) return false;
    replace_rule(document, name, rule_retain(rule));
    return true;
}

Rule *document_rule(const Document *document, Error *error) {
    if (document->known_rule) return rule_retain(document->known_rule);
    RuleOrigin origin = {.embedded = document->rule_source,
                         .embedded_line = document->rule_source_place.line,
                         .folder = document->folder};
    Rule *rule = rule_parse(document->rule ? document->rule : "B3/S23", &origin, NULL, error);
    if (!rule) document_blame(document, document->rule_place, error);
    return rule;
}

bool document_try_rule(const Document *document, Rule **rule, Error *error) {
    *rule = document_rule(document, error);
    return *rule || error->kind == ERROR_FAILED;
}

static bool add_comment_line(Document *document, Span line, Error *error) {
    size_t needed = document->comments_size + span_size(line) + sizeof "\n";
    if (!RESERVE(document->comments, document->comments_capacity, needed, error)) return false;
    char *to = document->comments + document->comments_size;
    for (const char *at = line.at; at < line.end; at++) *to++ = (char)(is_control(*at) ? ' ' : *at);
    *to++ = '\n';
    *to = '\0';
    document->comments_size = needed - 1;
    return true;
}

bool document_add_comment(Document *document, const char *text, size_t size, Error *error) {
    Span rest = {text, text + size};
    do {
        if (!add_comment_line(document, span_take_line(&rest), error)) return false;
    } while (!span_is_empty(rest));
    return true;
}

bool document_blame(const Document *document, TextPlace place, Error *error) {
    if (!document->name) return false;
    if (!place.line) return fail_at(error, "%s: ", document->name);
    return fail_at(error, "%s:%" PRId64 ":%" PRId64 ": ", document->name, place.line, place.column);
}
