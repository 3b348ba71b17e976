// Finds what a rule's text means: a notation, a built-in name, or a rule file and where that is.
#include "rule/parse.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/bytes.h"
#include "base/encoding.h"
#include "base/memory.h"
#include "rule/file/rule_file.h"
#include "rule/folders.h"
#include "rule/named.h"
#include "rule/notation/notation.h"
#include "rule/unknown.h"

// The rule is named after its file, in characters that any pattern file's header can hold.
static void name_after_file(const char *path, char name[NAME_MAX + 1]) {
    const char *slash = strrchr(path, '/'), *file_name = slash ? slash + 1 : path;
    int length = (int)(strlen(file_name) - strlen(RULE_EXTENSION));
    snprintf(name, NAME_MAX + 1, "%.*s", length ? length : 1, length ? file_name : "_");
    for (char *c = name; *c; c++)
        if (is_control(*c) || strchr(" :,;\\\"$!", *c)) *c = '_';
}

static Rule *load_file(const char *path, bool is_well_known, Error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > RULE_FILE_MAX_BYTES) {
        fail(error, "%s: the rule file is too large: the limit is %d MiB", path, RULE_FILE_MAX_BYTES >> 20);
        return NULL;
    }
    char name[NAME_MAX + 1];
    name_after_file(path, name);
    Bytes bytes = {0};
    Rule *rule = NULL;
    if (bytes_read_file(&bytes, path, error) && encoding_to_text(&bytes, error))
        rule = rule_file_parse(
            &(RuleFile){{bytes.data, bytes.data + bytes.size}, path, 1, name, is_well_known}, error);
    else
        fail_at(error, "%s: ", path);
    memory_free(bytes.data);
    return rule;
}

static Rule *load_path(const char *path, const RuleOrigin *origin, Error *error) {
    char beside[PATH_MAX];
    bool is_beside =
        path[0] != '/' && origin->folder && folder_has_file(span_of(origin->folder), path, "", beside);
    return load_file(is_beside ? beside : path, false, error);
}

static Rule *parse_named(const NamedRule *named, Error *error) {
    if (named->definition[0] != '@') return notation_parse(named->definition, error);
    Span text = span_of(named->definition), own_name = rule_file_name(text);
    char name[NAME_MAX + 1];
    snprintf(name, sizeof name, "%.*s", QUOTED(own_name));
    return rule_file_parse(&(RuleFile){text, name, 1, name, true}, error);
}

// On entry `error` says why the text is no notation, and that stands if the text looks like one.
static Rule *find_by_name(const char *name, const RuleOrigin *origin, Error *error) {
    bool is_path = strpbrk(name, "/\\") != NULL;
    char path[PATH_MAX];
    if (!is_path && folders_find(origin, FOLDERS_OF_USER, name, path)) return load_file(path, false, error);
    const NamedRule *named = is_path ? NULL : named_rule_find(name);
    if (named) return parse_named(named, error);
    if (!is_path && folders_find(origin, FOLDERS_OF_GOLLY, name, path)) return load_file(path, true, error);

    if (unknown_rule_is_foreign(name, error) || notation_is_likely(name)) return NULL;
    if (!is_path && !is_rule_file_name(span_of(name)))
        unknown_rule_fail(name, origin, error);
    else if (origin->allows_paths)
        fail(error, "bad rule \"%.200s\": it is not a rule string, and a rule file's path ends in .rule",
             name);
    else
        fail(error, "bad rule \"%.200s\": a pattern file can give a rule's name, but not a path", name);
    return NULL;
}

// Blanks between digits stay, to be refused: "S1 2" is no more "S12" than "S1,2".
static Rule *parse_without_blanks(const char *text, Error *error) {
    char *packed = memory_copy_string(text, error), *end = packed;
    if (!packed) return NULL;
    for (; *text; text++)
        if (!is_blank(*text) || (end > packed && is_digit(end[-1]) && is_digit(text[1]))) *end++ = *text;
    *end = 0;
    Rule *rule = notation_parse(packed, error);
    memory_free(packed);
    return rule;
}

static Rule *resolve(const char *name, const RuleOrigin *origin, Error *error) {
    if (!*name) {
        fail(error, "the rule is empty");
        return NULL;
    }
    if (origin->embedded && span_equals(rule_file_name(span_of(origin->embedded)), name)) {
        RuleFile file = {span_of(origin->embedded), "embedded rule", max64(origin->embedded_line, 1), name,
                         false};
        return rule_file_parse(&file, error);
    }
    if (origin->allows_paths && is_rule_file_name(span_of(name))) return load_path(name, origin, error);
    Rule *rule = parse_without_blanks(name, error);
    return rule || error->kind != ERROR_FAILED ? rule : find_by_name(name, origin, error);
}

Rule *rule_parse(const char *text, const RuleOrigin *origin, GridSuffix *suffix, Error *error) {
    static const RuleOrigin NO_ORIGIN = {0};
    if (!origin) origin = &NO_ORIGIN;
    Span whole = span_trim(span_of(text));
    const char *colon = origin->allows_paths && is_rule_file_name(whole) ? NULL : strrchr(text, ':');
    GridSuffix named = {colon != NULL, GRID_PLANE};
    if (colon && !suffix) {
        fail(error, "bad rule \"%.200s\": a grid cannot be given here", text);
        return NULL;
    }
    if (colon && !suffix_parse(text, colon, &named.grid, error)) return NULL;
    char *name = span_copy(span_trim((Span){whole.at, colon ? colon : whole.end}), error);
    Rule *rule = name ? resolve(name, origin, error) : NULL;
    memory_free(name);
    if (rule) suffix_widen(&named.grid, rule);
    if (suffix) *suffix = named;
    return rule;
}
