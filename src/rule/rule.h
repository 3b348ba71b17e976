// An immutable, reference-counted rule. Kernels need only this header; the notations are in parse.h.
#pragma once

#include "rule/diagram.h"
#include "rule/oracle.h"

enum { RULE_MAX_RANGE = 500 };

// How cells are best drawn.
typedef enum Lattice { LATTICE_SQUARE, LATTICE_HEXAGONAL, LATTICE_TRIANGULAR } Lattice;

// What the states mean, for choosing colours.
typedef enum StateScheme {
    STATES_PLAIN,   // two states, or unrelated ones
    STATES_DECAY,   // 1 is alive and higher states fade, as in Generations
    STATES_HISTORY, // odd states are alive
    STATES_SUPER,
} StateScheme;

// What becomes of endless empty space.
typedef enum Background {
    BACKGROUND_DEAD,     // it stays dead
    BACKGROUND_STROBING, // B0 without Smax: it is alive in odd generations
    BACKGROUND_ALIVE,    // B0 with Smax: it counts as alive in every generation
    BACKGROUND_RESTLESS, // it changes by chance or through more than two states, so the rule needs a grid
} Background;

// Bit n of a mask: with n live Moore neighbours.
typedef struct LifeLike {
    uint16_t birth, survival;
} LifeLike;

typedef struct RuleColor {
    bool is_set;
    uint8_t red, green, blue;
} RuleColor;

typedef struct Rule {
    _Atomic int references;
    char *name;   // canonical, without a grid suffix
    char *source; // the text of a rule file that lets other programs run it; NULL if the name is enough
    int states;
    int range;      // the largest |dx| or |dy| of any tap, and at least 1
    int least_side; // to which Golly raises the sides in a grid's suffix; 0 but for Larger than Life
    Lattice lattice;
    StateScheme scheme;
    Background background;
    bool has_chance;
    bool is_one_dimensional; // each row runs alone
    bool is_life_like;       // then `life_like` says the same as the diagram
    LifeLike life_like;
    RuleColor *colors; // one per state, or NULL

    Diagram diagram;
    // Set only if the diagram would be too large to build. The diagram then holds just the questions.
    Oracle oracle;
} Rule;

Rule *rule_retain(Rule *rule);
void rule_release(Rule *rule); // NULL is allowed

// Quick enough to call for each of a sweep's 131,072 rules.
Rule *rule_from_life_like(LifeLike life_like, Error *error);

// The state, 0 or 1, of endless empty space.
static inline int rule_background_at(const Rule *rule, int64_t generation) {
    return rule->background == BACKGROUND_STROBING ? (int)(generation & 1)
                                                   : rule->background == BACKGROUND_ALIVE;
}
