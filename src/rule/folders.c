#include "rule/folders.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/spelling.h"
#include "rule/named.h"

enum { MAX_ADDED_FOLDERS = 32, MAX_FOLDERS = 2 * MAX_ADDED_FOLDERS, MAX_SUGGESTIONS = 3 };

static const char *added_folders[MAX_ADDED_FOLDERS];
static size_t added_count;

bool rule_add_folder(const char *path, Error *error) {
    DIR *folder = opendir(path);
    if (!folder) return fail_with_errno(error, "cannot open the rule folder %s", path);
    closedir(folder);
    if (added_count == MAX_ADDED_FOLDERS)
        return fail(error, "too many rule folders: the limit is %d", MAX_ADDED_FOLDERS);
    added_folders[added_count++] = path;
    return true;
}

typedef struct Folders {
    Span paths[MAX_FOLDERS];
    size_t count;
} Folders;

static void add(Folders *folders, Span path) {
    for (size_t i = 0; i < folders->count; i++)
        if (span_size(folders->paths[i]) == span_size(path) &&
            !memcmp(folders->paths[i].at, path.at, span_size(path)))
            return;
    if (!span_is_empty(path) && folders->count < MAX_FOLDERS) folders->paths[folders->count++] = path;
}

static void add_list(Folders *folders, const char *list) {
    for (Span rest = span_of(list ? list : ""); !span_is_empty(rest);)
        add(folders, span_take_until(&rest, ':'));
}

static void add_folders(Folders *folders, const RuleOrigin *origin, FolderOwner owner) {
    if (owner == FOLDERS_OF_GOLLY) {
        add_list(folders, "/usr/local/share/golly/Rules:/usr/share/golly/Rules");
        return;
    }
    if (origin->folder) add(folders, span_of(origin->folder));
    if (origin->allows_paths) add(folders, span_of("."));
    for (size_t i = 0; i < added_count; i++) add(folders, span_of(added_folders[i]));
    add_list(folders, getenv("CELLUA_RULES"));
}

bool is_rule_file_name(Span name) {
    size_t length = strlen(RULE_EXTENSION);
    return span_size(name) >= length && span_equals((Span){name.end - length, name.end}, RULE_EXTENSION);
}

bool folder_has_file(Span folder, const char *name, const char *extension, char path[PATH_MAX]) {
    struct stat status;
    return snprintf(path, PATH_MAX, "%.*s/%s%s", (int)span_size(folder), folder.at, name, extension) <
               PATH_MAX &&
           stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool folders_find(const RuleOrigin *origin, FolderOwner owner, const char *name, char path[PATH_MAX]) {
    Folders folders = {0};
    add_folders(&folders, origin, owner);
    for (size_t i = 0; i < folders.count; i++)
        if (folder_has_file(folders.paths[i], name, RULE_EXTENSION, path)) return true;
    return false;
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

static void extend_message(Error *error, const char *before, Span text) {
    size_t length = strlen(error->message);
    snprintf(error->message + length, sizeof error->message - length, "%s%.*s", before, (int)span_size(text),
             text.at);
}

void folders_fail_unknown(const RuleOrigin *origin, const char *name, Error *error) {
    if (strncmp(name, LUA_RULE_PREFIX, strlen(LUA_RULE_PREFIX)) == 0) {
        fail(error, "the rule %.200s was written in Lua: give it again, as a scenario's rule", name);
        return;
    }
    Folders folders = {0};
    add_folders(&folders, origin, FOLDERS_OF_USER);
    add_folders(&folders, origin, FOLDERS_OF_GOLLY);
    Suggestions best = {0};
    for (size_t i = 0; i < NAMED_RULE_COUNT; i++) consider(&best, name, span_of(NAMED_RULES[i].name));
    for (size_t i = 0; i < folders.count; i++) consider_files(&best, name, folders.paths[i]);

    fail(error, "unknown rule \"%.200s\"", name);
    for (int i = 0; i < best.count; i++)
        extend_message(error,
                       i == 0               ? " (did you mean "
                       : i + 1 < best.count ? ", "
                                            : " or ",
                       span_of(best.names[i]));
    extend_message(error, best.count ? "?)" : "",
                   span_of(": it is no rule string, `cellua list rules` lacks it, and it has no .rule file"));
    for (size_t i = 0; i < folders.count; i++)
        extend_message(error, i == 0 ? " in " : ", ", folders.paths[i]);
}
