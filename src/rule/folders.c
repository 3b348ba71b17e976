#include "rule/folders.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_ADDED_FOLDERS = MAX_FOLDERS / 2 };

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

void folders_add(Folders *folders, const RuleOrigin *origin, FolderOwner owner) {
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
    folders_add(&folders, origin, owner);
    for (size_t i = 0; i < folders.count; i++)
        if (folder_has_file(folders.paths[i], name, RULE_EXTENSION, path)) return true;
    return false;
}
