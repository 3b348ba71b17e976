#include "rule/moore.h"

#include "rule/base_rule.h"

typedef struct Neighborhood {
    const Diagram *diagram;
    unsigned cells;
} Neighborhood;

static int64_t answer_from_cells(void *context, size_t number) {
    const Neighborhood *around = context;
    const Question *question = &around->diagram->questions[number];
    int64_t sum = 0;
    for (const Tap *tap = question->taps; tap < question->taps + question->tap_count; tap++)
        sum += (int64_t)tap->weight * question->worth[(around->cells & moore_bit(tap->dx, tap->dy)) != 0];
    return sum;
}

void moore_table_of_diagram(const Diagram *diagram, MooreTable *table) {
    for (unsigned cells = 0; cells < MOORE_NEIGHBORHOODS; cells++) {
        Outcome outcome;
        diagram_decide(diagram, &(Witness){answer_from_cells, &(Neighborhood){diagram, cells}}, &outcome);
        table->next[cells] = outcome.branches[0].next == 1;
    }
}

bool moore_table_of_rule(const Rule *rule, MooreTable *table) {
    if (rule->states != 2 || rule->range != 1 || rule->has_chance || rule->oracle.decide ||
        rule->is_one_dimensional || rule->lattice == LATTICE_TRIANGULAR)
        return false;
    moore_table_of_diagram(&rule->diagram, table);
    return true;
}

bool moore_table_counts(const MooreTable *table, unsigned neighbors, LifeLike *counts) {
    unsigned seen[2][2] = {0}; // by centre and next state
    for (unsigned cells = 0; cells < MOORE_NEIGHBORHOODS; cells++)
        seen[(cells & MOORE_CENTER) != 0][table->next[cells]] |= 1U << __builtin_popcount(cells & neighbors);
    *counts = (LifeLike){(uint16_t)seen[0][1], (uint16_t)seen[1][1]};
    return !(seen[0][0] & seen[0][1]) && !(seen[1][0] & seen[1][1]);
}

void moore_name(const MooreTable *table, char name[MOORE_NAME_SIZE]) {
    BaseRule base;
    base_rule_of_table(table, &base);
    base_rule_name(&base, name);
}

Rule *rule_from_moore_table(const MooreTable *table, Error *error) {
    BaseRule base;
    base_rule_of_table(table, &base);
    return base_rule_create(&base, error);
}
