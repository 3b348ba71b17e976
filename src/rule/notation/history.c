// History's seven states behave just as the first seven of Super, so one description serves both.
#include "rule/notation/history.h"

#include <stdio.h>
#include <string.h>

#include "rule/two_state.h"

enum {
    EMPTY = 0,
    ALIVE = 1,
    MARKED_ALIVE = 3,
    MARKED_DEAD = 4,
    FIRST_ALIVE = 5,
    WALL = 6,
    HISTORY_STATES = 7,
    GATE_ALIVE = 7, // what crosses a gate stops leaving a trail
    GATE_DEAD = 8,
    FIRST_COLOR = 9,
    FIRST_TRACKLESS = 13, // from here on, live states leave no trail and dead ones are labels
    VANISHING_LABEL = 14,
    REMOVABLE_LABEL = 16,
    LABEL_A = 18, // these three take over from one another in a cycle
    LABEL_B = 20,
    LABEL_C = 22,
    HIDDEN_LABEL = 24,
    SUPER_STATES = 26,
};

// Sets of states fit 32 bits here.
#define BIT(state) ((uint32_t)1 << (state))
#define ODD_STATES 0xaaaaaaaaU
#define TRACKLESS_STATES (ODD_STATES & ~(BIT(FIRST_TRACKLESS) - 1))

typedef struct Markup {
    Draft *draft;
    uint32_t taps;
    int states;
} Markup;

static StateSet state_set(const Markup *markup, uint32_t states) {
    return (StateSet){{states & (BIT(markup->states) - 1)}};
}

static uint32_t ask_beside(const Markup *markup, uint32_t states) {
    return draft_count_question(markup->draft, markup->taps, state_set(markup, states));
}

static Decision if_beside(const Markup *markup, uint32_t states, Decision then, Decision otherwise) {
    return draft_if(markup->draft, ask_beside(markup, states), then, otherwise);
}

// The one of `colors` that the neighbours have, or `if_several`. At least one of them is there.
static Decision only_color(const Markup *markup, uint32_t colors, Decision if_several) {
    int highest = bit_length(colors) - 1;
    Decision decision = (Decision)highest;
    for (int color = highest - 1; color >= FIRST_COLOR; color--) {
        if (!(colors & BIT(color))) continue;
        Decision if_present = if_beside(markup, colors & ~(BIT(color + 1) - 1), if_several, (Decision)color);
        decision = if_beside(markup, BIT(color), if_present, decision);
    }
    return decision;
}

// A new cell takes its parents' colour if they agree. A marked parent yields to a trackless colour, and a
// gate to a colour with a trail. Other mixtures give the first trackless colour, or else plain life.
static Decision inherited_color(const Markup *markup) {
    if (markup->states == HISTORY_STATES) return ALIVE;
    uint32_t trackless = TRACKLESS_STATES & (BIT(SUPER_STATES) - 1), trails = BIT(9) | BIT(11);
    Decision of_trails = if_beside(markup, trackless, ALIVE, only_color(markup, trails, ALIVE));
    Decision of_trackless =
        if_beside(markup, BIT(GATE_ALIVE), FIRST_TRACKLESS, only_color(markup, trackless, FIRST_TRACKLESS));
    Decision unmarked = if_beside(markup, trails, of_trails, of_trackless);
    Decision marked = if_beside(markup, trackless, only_color(markup, trackless, ALIVE), ALIVE);
    marked = if_beside(markup, trails | BIT(GATE_ALIVE), ALIVE, marked);
    return if_beside(markup, BIT(ALIVE) | BIT(FIRST_ALIVE), ALIVE,
                     if_beside(markup, BIT(MARKED_ALIVE), marked, unmarked));
}

static Decision after_death(int state) {
    return state >= FIRST_TRACKLESS ? EMPTY : state == FIRST_ALIVE ? MARKED_DEAD : (Decision)state + 1;
}

static Decision after_rest(const Markup *markup, int state) {
    switch (state) {
    case VANISHING_LABEL: return EMPTY;
    case REMOVABLE_LABEL:
        return if_beside(markup, ODD_STATES | BIT(VANISHING_LABEL), VANISHING_LABEL, REMOVABLE_LABEL);
    case LABEL_A: return if_beside(markup, BIT(LABEL_C), LABEL_C, LABEL_A);
    case LABEL_B: return if_beside(markup, BIT(LABEL_A), LABEL_A, LABEL_B);
    case LABEL_C: return if_beside(markup, BIT(LABEL_B), LABEL_B, LABEL_C);
    case HIDDEN_LABEL:
        return if_beside(markup, ODD_STATES | BIT(VANISHING_LABEL) | BIT(LABEL_A), LABEL_A, HIDDEN_LABEL);
    default: return (Decision)state;
    }
}

static Decision next_state(const Markup *markup, int state, bool will_live) {
    Decision next = WALL;
    if (state % 2)
        next = will_live ? (Decision)state : after_death(state);
    else if (!will_live)
        next = after_rest(markup, state);
    else if (state != WALL)
        next = state == MARKED_DEAD ? MARKED_ALIVE
               : state == GATE_DEAD ? GATE_ALIVE
                                    : inherited_color(markup);

    if (state == GATE_ALIVE || state == GATE_DEAD || state >= FIRST_TRACKLESS)
        return if_beside(markup, BIT(WALL), EMPTY, next);
    return state % 2 ? if_beside(markup, BIT(WALL), after_death(state), next) : next;
}

// For the cells whose state has this parity. The others never get here, so they copy a neighbour's branch.
static Decision draft_fate(const Markup *markup, int parity, bool will_live) {
    Decision by_state[SUPER_STATES];
    for (int state = 0; state < markup->states; state++) {
        int like = state % 2 == parity ? state : state > 0 ? state - 1 : 1;
        by_state[state] = next_state(markup, like, will_live);
    }
    uint32_t own_state = draft_state_question(markup->draft, 0, 0, markup->states);
    return draft_choice(markup->draft, own_state, by_state, (size_t)markup->states);
}

Rule *history_create(const BaseRule *base, StateScheme scheme, Error *error) {
    char base_name[MOORE_NAME_SIZE], name[2 * MOORE_NAME_SIZE];
    base_rule_name(base, base_name);
    snprintf(name, sizeof name, "%s%s", strcmp(base_name, "B3/S23") == 0 ? "Life" : base_name,
             scheme == STATES_SUPER ? "Super" : "History");

    Draft draft = {.error = error};
    Markup markup = {&draft, two_state_taps(&draft, base->neighbors),
                     scheme == STATES_SUPER ? SUPER_STATES : HISTORY_STATES};
    StateSet alive = state_set(&markup, ODD_STATES);
    Decision by_parity[2];
    for (int parity = 0; parity < 2; parity++) {
        Decision fates[2];
        for (int lives = 0; lives < 2; lives++) fates[lives] = draft_fate(&markup, parity, lives);
        by_parity[parity] = two_state_draft(&draft, &base->table, alive, parity, fates);
    }
    uint32_t own_parity = draft_count_question(&draft, two_state_taps(&draft, MOORE_CENTER), alive);
    RuleLabel label = {
        .name = name, .states = markup.states, .lattice = base_rule_lattice(base), .scheme = scheme};
    return draft_finish(&draft, draft_choice(&draft, own_parity, by_parity, 2), &label);
}
