// Says what becomes of a world. Every kind but KIND_GROWS and KIND_UNDECIDED is proved.
#pragma once

#include "rule/moore.h"
#include "run/watcher.h"

typedef enum Kind {
    KIND_UNDECIDED,
    KIND_EXTINCT,
    KIND_STILL_LIFE,
    KIND_OSCILLATOR,
    KIND_SPACESHIP,
    KIND_GUN,
    KIND_SETTLES,
    KIND_GROWS,
} Kind;

// "undecided", "extinct", "still life", ... in the order of Kind, then NULL.
extern const char *const KIND_NAMES[];

enum { SPEED_TEXT_SIZE = 80 };

typedef struct IdentifySpec {
    int64_t limit;      // most generations to watch
    const Rect *within; // the only cells that the answer is about, or NULL for all
} IdentifySpec;

// What does not apply is 0, empty or NULL.
typedef struct Identity {
    Kind kind;
    bool is_growth_proved; // for KIND_GROWS
    Recurrence recurrence;
    bool has_since;
    Population population; // at `since`
    char speed[SPEED_TEXT_SIZE];
    char *apgcode; // the caller frees it
    char min_rule[MOORE_NAME_SIZE], max_rule[MOORE_NAME_SIZE];
} Identity;

// Leaves `world` as it is. A rule with chance is an error.
bool identify(World *world, const IdentifySpec *spec, Identity *identity, Error *error);
