#include "rule/notation/generations.h"

#include "rule/two_state.h"

Decision generations_draft(Draft *draft, int states, Decision if_dead, Decision if_alive) {
    Decision by_state[MAX_STATES] = {if_dead, if_alive};
    for (int state = 2; state < states; state++) by_state[state] = generations_fade(state, states);
    return draft_choice(draft, draft_state_question(draft, 0, 0, states), by_state, (size_t)states);
}

Rule *generations_create(const BaseRule *base, int states, Error *error) {
    char name[MOORE_NAME_SIZE];
    base_rule_generations_name(base, states, name);
    RuleLabel label = {.name = name, .states = states, .lattice = base_rule_lattice(base)};
    if (states == 2) return two_state_create(&base->table, &label, error);
    label.scheme = STATES_DECAY;
    Draft draft = {.error = error};
    Decision if_dead = two_state_draft(&draft, &base->table, state_set_of(1), 0, (Decision[]){0, 1});
    Decision if_alive = two_state_draft(&draft, &base->table, state_set_of(1), 1, (Decision[]){2, 1});
    return draft_finish(&draft, generations_draft(&draft, states, if_dead, if_alive), &label);
}
