// Steps a cell at a time, by walking a table made from the rule's diagram. It serves rules that are too
// large for a circuit, and rules with an oracle, whose table it fills as neighbourhoods turn up.
#pragma once

#include "kernel/probe.h"

typedef struct Walk Walk;

// Borrows the rule and the probes.
Walk *walk_create(const Rule *rule, const Probe *probes, uint64_t seed, Error *error);
void walk_destroy(Walk *walk); // NULL is allowed

bool walk_has_met_chance(const Walk *walk);

typedef struct WalkPatch {
    const Patch *patch;
    int64_t left;                       // cells before this are junk, and are not looked at
    bool inverts_input, inverts_output; // for two states only
} WalkPatch;

size_t walk_room_size(const Walk *walk);
bool walk_step(Walk *walk, const WalkPatch *work, void *room, Error *error);
