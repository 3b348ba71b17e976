#include "rule/two_state.h"

uint32_t two_state_taps(Draft *draft, unsigned neighbors) {
    Tap taps[9];
    size_t count = 0;
    for (int16_t dy = -1; dy <= 1; dy++)
        for (int16_t dx = -1; dx <= 1; dx++)
            if (neighbors & moore_bit(dx, dy)) taps[count++] = (Tap){dx, dy, 1};
    return draft_taps(draft, taps, count);
}

static Decision draft_counts(Draft *draft, unsigned neighbors, StateSet alive, unsigned counts,
                             const Decision fates[2]) {
    Decision by_count[9];
    for (int count = 0; count <= 8; count++) by_count[count] = fates[counts >> count & 1];
    uint32_t question = draft_count_question(draft, two_state_taps(draft, neighbors), alive);
    return draft_choice(draft, question, by_count, (size_t)__builtin_popcount(neighbors) + 1);
}

// The neighbours that make a difference.
static unsigned support_of(const MooreTable *table) {
    unsigned support = 0;
    for (unsigned bit = 1; bit < MOORE_NEIGHBORHOODS; bit *= 2)
        for (unsigned cells = 0; cells < MOORE_NEIGHBORHOODS && !(support & bit); cells++)
            if (table->next[cells] != table->next[cells ^ bit]) support |= bit;
    return support & MOORE_RING;
}

// Asks for one neighbour after another, round the ring. Each round halves the array of decisions.
static Decision draft_cell_by_cell(Draft *draft, const MooreTable *table, StateSet alive, int center,
                                   const Decision fates[2]) {
    static const unsigned ORDER[8] = {0400, 0200, 0100, 0010, 0001, 0002, 0004, 0040};
    Decision decisions[256];
    for (unsigned index = 0; index < 256; index++) {
        unsigned cells = center ? MOORE_CENTER : 0;
        for (int i = 0; i < 8; i++) cells |= index >> i & 1 ? ORDER[i] : 0;
        decisions[index] = fates[table->next[cells]];
    }
    for (int i = 0; i < 8; i++) {
        uint32_t question = draft_count_question(draft, two_state_taps(draft, ORDER[i]), alive);
        for (size_t index = 0; index < 128U >> i; index++)
            decisions[index] = draft_choice(draft, question, &decisions[2 * index], 2);
    }
    return decisions[0];
}

Decision two_state_draft(Draft *draft, const MooreTable *table, StateSet alive, int center,
                         const Decision fates[2]) {
    unsigned neighbors = support_of(table);
    LifeLike counts;
    if (moore_table_counts(table, neighbors, &counts))
        return draft_counts(draft, neighbors, alive, center ? counts.survival : counts.birth, fates);
    return draft_cell_by_cell(draft, table, alive, center, fates);
}

static const Decision DEAD_OR_ALIVE[2] = {0, 1};

static Rule *create_life_like(LifeLike life_like, const RuleLabel *label, Error *error) {
    Draft draft = {.error = error};
    uint32_t own_state = draft_state_question(&draft, 0, 0, 2);
    Decision if_dead = draft_counts(&draft, MOORE_RING, state_set_of(1), life_like.birth, DEAD_OR_ALIVE);
    Decision if_alive = draft_counts(&draft, MOORE_RING, state_set_of(1), life_like.survival, DEAD_OR_ALIVE);
    Rule *rule = draft_finish(&draft, draft_if(&draft, own_state, if_alive, if_dead), label);
    if (!rule) return NULL;
    rule->is_life_like = true;
    rule->life_like = life_like;
    return rule;
}

Rule *two_state_create(const MooreTable *table, const RuleLabel *label, Error *error) {
    LifeLike life_like;
    if (!label->is_one_dimensional && moore_table_counts(table, MOORE_RING, &life_like))
        return create_life_like(life_like, label, error);
    Draft draft = {.error = error};
    uint32_t own_state = draft_state_question(&draft, 0, 0, 2);
    Decision if_dead = two_state_draft(&draft, table, state_set_of(1), 0, DEAD_OR_ALIVE);
    Decision if_alive = two_state_draft(&draft, table, state_set_of(1), 1, DEAD_OR_ALIVE);
    return draft_finish(&draft, draft_if(&draft, own_state, if_alive, if_dead), label);
}

Rule *two_state_finish(Draft *draft, Decision root, const RuleLabel *label) {
    Rule *rule = draft_finish(draft, root, label);
    MooreTable table;
    if (!rule || !moore_table_of_rule(rule, &table)) return rule;
    rule_release(rule);
    return two_state_create(&table, label, draft->error);
}

Rule *rule_from_life_like(LifeLike life_like, Error *error) {
    char name[MOORE_NAME_SIZE];
    Isotropic classes = {hensel_classes_of_counts(life_like.birth),
                         hensel_classes_of_counts(life_like.survival)};
    isotropic_name(classes, name);
    return create_life_like(life_like, &(RuleLabel){.name = name, .states = 2}, error);
}
