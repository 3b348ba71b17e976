// The rules that are known by name.
#pragma once

#include <stddef.h>

// A rule written in Lua that has no other name is called this and a hash of what it does.
#define LUA_RULE_PREFIX "Lua-"

typedef struct NamedRule {
    const char *name;
    const char *definition; // a rule string, or the text of a rule file
    const char *description;
} NamedRule;

extern const NamedRule NAMED_RULES[];
extern const size_t NAMED_RULE_COUNT;

// Ignores case, spaces and punctuation. NULL if there is none.
const NamedRule *named_rule_find(const char *name);
