// A table whose diagram would be too large is searched instead, once for each neighbourhood that turns up.
#include "rule/file/transitions.h"

#include "base/memory.h"

// One search for an augmenting path: gives `cell` a set, if need be by moving other cells to other sets.
static bool place_cell(const TransitionList *table, const Transition *transition, const int *cells, int cell,
                       int *holders, unsigned *tried) {
    for (int slot = 1; slot < table->neighborhood->cell_count; slot++) {
        if (*tried >> slot & 1 || !state_set_has(transitions_set(table, transition->sets[slot]), cells[cell]))
            continue;
        *tried |= 1U << slot;
        if (!holders[slot] || place_cell(table, transition, cells, holders[slot], holders, tried)) {
            holders[slot] = cell;
            return true;
        }
    }
    return false;
}

static bool matches(const TransitionList *table, const Transition *transition, const int *cells) {
    int holders[TABLE_MAX_CELLS] = {0};
    for (int cell = 0; cell < table->neighborhood->cell_count; cell++) {
        if (cell > 0 && table->permutes
                ? !place_cell(table, transition, cells, cell, holders, &(unsigned){0})
                : !state_set_has(transitions_set(table, transition->sets[cell]), cells[cell]))
            return false;
    }
    return true;
}

static bool search_table(void *context, const Witness *witness, Outcome *outcome, Error *error) {
    (void)error;
    const TransitionList *table = context;
    int cells[TABLE_MAX_CELLS] = {0};
    for (int cell = 0; cell < table->neighborhood->cell_count; cell++)
        cells[cell] = (int)witness->answer(witness->context, (size_t)cell);
    size_t i = 0;
    while (i < table->transition_count && !matches(table, &table->transitions[i], cells)) i++;
    outcome->count = 1;
    outcome->branches[0] =
        (Branch){INT64_MAX, i < table->transition_count ? table->transitions[i].next : (Decision)cells[0]};
    return true;
}

static void release_table(void *context) {
    transitions_destroy(context);
    memory_free(context);
}

Rule *transitions_make_oracle(TransitionList *table, const RuleLabel *label, Error *error) {
    TransitionList *kept = memory_new(1, sizeof *kept, error);
    if (!kept) return NULL;
    *kept = *table;
    *table = (TransitionList){0};
    Draft draft = {.error = error};
    for (int cell = 0; cell < kept->neighborhood->cell_count; cell++) {
        const int8_t *offset = kept->neighborhood->offsets[cell];
        draft_state_question(&draft, offset[0], offset[1], kept->states);
    }
    return draft_finish_with_oracle(&draft, (Oracle){search_table, release_table, kept}, label);
}
