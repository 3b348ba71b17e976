// The second argument of a rule's function, `count` or `n`: a value that puts each thing read from it to a
// Witness, and so shows what the function depends on.
#pragma once

#include "rule/survey/survey.h"
#include "script/call.h"

enum { SURROUNDINGS_MAX_NOTED = 48, SURROUNDINGS_USER_VALUES = 2 };

typedef struct Reading {
    lua_Integer key;
    int64_t value;
} Reading;

typedef struct Surroundings {
    Survey survey;
    size_t own_position;    // where a list has the cell itself, counted from 1; or 0
    const Witness *witness; // only during a call
    Reading readings[SURROUNDINGS_MAX_NOTED];
    size_t reading_count;
} Surroundings;

// Pushes one for the table at `index`, as in rule_function.h. Its user values are the caller's.
Surroundings *surroundings_push(lua_State *lua, int index);

// Such as " with count[1] = 3, count[2] = 0"; empty if nothing was read.
void surroundings_describe(const Surroundings *surroundings, char *text, size_t size);
