// The runs of a sweep, numbered from 0: each rule in turn, with each seed. Ranges are never spelt out.
#pragma once

#include "rule/moore.h"

#define PLAN_MAX_RUNS ((int64_t)1 << 40)

// One rule or seed as it was listed, or a range of them.
typedef struct PlanEntry {
    int64_t start; // how many rules or seeds come before it
    union {
        int64_t first_seed;
        struct {
            Rule *rule;           // NULL for a range
            const char *spelling; // borrowed: what names the rule in a command, or NULL for nothing
            Isotropic lowest, optional;
            bool is_life_like; // then the bits of those two are counts, not classes
        };
    };
} PlanEntry;

typedef struct PlanList {
    PlanEntry *entries;
    size_t count, capacity;
    int64_t total;
} PlanList;

// Start from zeros.
typedef struct Plan {
    PlanList rules, seeds;
} Plan;

void plan_destroy(Plan *plan);

// Holds a reference to the rule.
bool plan_add_rule(Plan *plan, Rule *rule, const char *spelling, Error *error);
// Every rule that has all that `lowest` has and nothing that `highest` lacks: Life-like ones if both are
// Life-like, otherwise isotropic ones.
bool plan_add_rule_range(Plan *plan, const Rule *lowest, const Rule *highest, Error *error);
bool plan_add_seeds(Plan *plan, int64_t first, int64_t last, Error *error);

int64_t plan_runs(const Plan *plan);

typedef struct PlannedRun {
    int64_t number;
    size_t entry; // in the list of rules
    Rule *rule;   // a new reference
    const char *spelling;
    int64_t seed;
} PlannedRun;

bool plan_run(const Plan *plan, int64_t number, PlannedRun *run, Error *error);
