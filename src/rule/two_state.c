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

enum { RING_CELLS = 8, RINGS = 1 << RING_CELLS, ANY_COUNT = -1, NO_MATTER = 2 };

// A ring's bits go round the cell, which keeps the diagrams of isotropic rules small.
static const unsigned RING_ORDER[RING_CELLS] = {0200, 0100, 0010, 0001, 0002, 0004, 0040, 0400};

typedef struct RingQuestions {
    Draft *draft;
    uint32_t of_cell[RING_CELLS];
    const Decision *fates;
} RingQuestions;

// `lives` is 0, 1 or NO_MATTER for each state of the first `cells` cells of the ring. It is overwritten.
static Decision draft_cells(const RingQuestions *ring, uint8_t *lives, int cells) {
    if (cells == 0) return ring->fates[lives[0] == 1];
    size_t half = (size_t)1 << (cells - 1), alike = 0;
    while (alike < half && lives[alike] + lives[half + alike] != 1) alike++;
    if (alike == half) {
        for (size_t i = 0; i < half; i++) lives[i] = lives[i] == NO_MATTER ? lives[half + i] : lives[i];
        return draft_cells(ring, lives, cells - 1);
    }
    Decision if_dead = draft_cells(ring, lives, cells - 1);
    Decision if_alive = draft_cells(ring, lives + half, cells - 1);
    return draft_if(ring->draft, ring->of_cell[cells - 1], if_alive, if_dead);
}

// Right only for rings with `count` live cells.
static Decision draft_ring(const RingQuestions *ring, const MooreTable *table, int center, int count) {
    uint8_t lives[RINGS];
    unsigned cells[RINGS] = {center ? MOORE_CENTER : 0};
    for (unsigned index = 0; index < RINGS; index++) {
        if (index > 0) cells[index] = cells[index & (index - 1)] | RING_ORDER[__builtin_ctz(index)];
        lives[index] =
            count == ANY_COUNT || count == __builtin_popcount(index) ? table->next[cells[index]] : NO_MATTER;
    }
    return draft_cells(ring, lives, RING_CELLS);
}

// Most isotropic rules in use have letters at only a count or two. For those it pays to count first.
static bool is_nearly_totalistic(const MooreTable *table) {
    MooreTable inverse;
    for (unsigned cells = 0; cells < MOORE_NEIGHBORHOODS; cells++) inverse.next[cells] = !table->next[cells];
    LifeLike lives, dies;
    moore_table_counts(table, MOORE_RING, &lives);
    moore_table_counts(&inverse, MOORE_RING, &dies);
    return __builtin_popcount(lives.birth & dies.birth) +
               __builtin_popcount(lives.survival & dies.survival) <=
           2;
}

Decision two_state_draft(Draft *draft, const MooreTable *table, StateSet alive, int center,
                         const Decision fates[2]) {
    unsigned neighbors = support_of(table);
    LifeLike counts;
    if (moore_table_counts(table, neighbors, &counts))
        return draft_counts(draft, neighbors, alive, center ? counts.survival : counts.birth, fates);

    RingQuestions ring = {.draft = draft, .fates = fates};
    for (int i = 0; i < RING_CELLS; i++)
        ring.of_cell[i] = draft_count_question(draft, two_state_taps(draft, RING_ORDER[i]), alive);
    if (!is_nearly_totalistic(table)) return draft_ring(&ring, table, center, ANY_COUNT);
    Decision by_count[RING_CELLS + 1];
    for (int count = 0; count <= RING_CELLS; count++)
        by_count[count] = draft_ring(&ring, table, center, count);
    uint32_t question = draft_count_question(draft, two_state_taps(draft, MOORE_RING), alive);
    return draft_choice(draft, question, by_count, COUNT_OF(by_count));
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
