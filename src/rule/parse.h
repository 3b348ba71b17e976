// Rules from text: every notation, the built-in names and Golly's rule files.
#pragma once

#include "rule/rule.h"
#include "rule/suffix.h"

// Where a rule's name may lead, besides the built-in names and the folders of the whole process.
typedef struct RuleOrigin {
    const char *embedded;  // the text from "@RULE" on that came with the pattern, or NULL
    int64_t embedded_line; // of "@RULE" in the pattern file, for messages
    const char *folder;    // searched first: the pattern's or the script's, or NULL
    bool allows_paths;     // true only for text that the user gave, never for a pattern file's
} RuleOrigin;

// Tries, in order: the embedded rule, a notation, Name.rule in the origin's folder, --rules-dir or
// CELLUA_RULES, a built-in name, Name.rule of an installed Golly. `origin` may be NULL.
// If `suffix` is NULL, a grid suffix is an error.
Rule *rule_parse(const char *text, const RuleOrigin *origin, GridSuffix *suffix, Error *error);

// Adds a folder for the whole process (--rules-dir), before any threads start. `path` is borrowed.
bool rule_add_folder(const char *path, Error *error);
