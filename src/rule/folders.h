// The folders where Name.rule is looked for.
#pragma once

#include <limits.h>

#include "base/span.h"
#include "rule/parse.h"

#define RULE_EXTENSION ".rule"

typedef enum FolderOwner { FOLDERS_OF_USER, FOLDERS_OF_GOLLY } FolderOwner;

enum { MAX_FOLDERS = 64 };

// In the order of the search, none twice.
typedef struct Folders {
    Span paths[MAX_FOLDERS];
    size_t count;
} Folders;

void folders_add(Folders *folders, const RuleOrigin *origin, FolderOwner owner);

bool is_rule_file_name(Span name);
// Whether `name` with `extension` is a regular file in the folder. Writes its path.
bool folder_has_file(Span folder, const char *name, const char *extension, char path[PATH_MAX]);

// `name` has no slash.
bool folders_find(const RuleOrigin *origin, FolderOwner owner, const char *name, char path[PATH_MAX]);
