#include "rule/unknown.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>

#include "base/spelling.h"
#include "rule/folders.h"
#include "rule/named.h"

enum { MAX_SUGGESTIONS = 3 };

static const char *why_foreign(Span name) {
    if (span_starts_with(name, LUA_RULE_PREFIX))
        return "was written in Lua: give it again, as a scenario's rule";
    if (span_equals(name, MCELL_ONLY_RULE))
        return "stands for a game that only MCell plays: give another with --rule";
    if (span_equals(name, "JvN29") || span_equals(name, "Nobili32") || span_equals(name, "Hutton32") ||
        span_find(name, "Investigator"))
        return "is built into Golly but not into cellua: give it as a .rule file";
    return NULL;
}

bool unknown_rule_is_foreign(const char *name, Error *error) {
    const char *reason = why_foreign(span_of(name));
    if (reason) fail(error, "the rule %.200s %s", name, reason);
    return reason != NULL;
}

// The nearest first.
typedef struct Suggestions {
    char names[MAX_SUGGESTIONS][NAME_MAX + 1];
    int distances[MAX_SUGGESTIONS];
    int count;
} Suggestions;

static void consider(Suggestions *best, const char *word, Span known) {
    char name[NAME_MAX + 1];
    snprintf(name, sizeof name, "%.*s", (int)span_size(known), known.at);
    int distance = spelling_distance(word, name), place = 0;
    for (int i = 0; i < best->count; i++) {
        if (span_equals(known, best->names[i])) return;
        place += best->distances[i] <= distance;
    }
    if (distance == SPELLING_UNLIKE || place == MAX_SUGGESTIONS) return;
    if (best->count < MAX_SUGGESTIONS) best->count++;
    for (int i = best->count - 1; i > place; i--) {
        memcpy(best->names[i], best->names[i - 1], sizeof name);
        best->distances[i] = best->distances[i - 1];
    }
    memcpy(best->names[place], name, sizeof name);
    best->distances[place] = distance;
}

static void consider_files(Suggestions *best, const char *word, Span folder) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s", (int)span_size(folder), folder.at);
    DIR *listing = opendir(path);
    if (!listing) return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        Span name = span_of(entry->d_name);
        if (is_rule_file_name(name)) consider(best, word, (Span){name.at, name.end - strlen(RULE_EXTENSION)});
    }
    closedir(listing);
}

// "Rule 30" is not taken for ECA30 outright, because rule files go by such names too.
static void consider_elementary(Suggestions *best, const char *word) {
    Span number = span_of(word);
    if (!span_take(&number, "rule")) return;
    number.at += strspn(number.at, " -_");
    if (span_is_empty(number) || span_size(number) > 3 || !span_has_only(number, "0123456789")) return;
    char name[sizeof "ECA255"];
    snprintf(name, sizeof name, "ECA%.3s", number.at);
    consider(best, name, span_of(name));
}

static void extend_message(Error *error, const char *before, Span text) {
    size_t length = strlen(error->message);
    snprintf(error->message + length, sizeof error->message - length, "%s%.*s", before, (int)span_size(text),
             text.at);
}

static void suggest(const char *name, const Folders *folders, Error *error) {
    Suggestions best = {0};
    consider_elementary(&best, name);
    for (size_t i = 0; i < NAMED_RULE_COUNT; i++) consider(&best, name, span_of(NAMED_RULES[i].name));
    for (size_t i = 0; i < folders->count; i++) consider_files(&best, name, folders->paths[i]);
    for (int i = 0; i < best.count; i++) {
        const char *separator = i + 1 < best.count ? ", " : " or ";
        extend_message(error, i == 0 ? " (did you mean " : separator, span_of(best.names[i]));
    }
    if (best.count) extend_message(error, "?)", span_of(""));
}

void unknown_rule_fail(const char *name, const RuleOrigin *origin, Error *error) {
    Folders folders = {0};
    folders_add(&folders, origin, FOLDERS_OF_USER);
    folders_add(&folders, origin, FOLDERS_OF_GOLLY);
    fail(error, "unknown rule \"%.200s\"", name);
    suggest(name, &folders, error);
    extend_message(error, ": it is not a rule string, a name in `cellua list rules`, or a .rule file in ",
                   folders.paths[0]);
    for (size_t i = 1; i < folders.count; i++) extend_message(error, ", ", folders.paths[i]);
}
