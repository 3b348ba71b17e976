// Tests whether a surveyed rule is of a standard family, by exploring it again while also asking for all that
// such a rule could depend on: which adjacent cells are in state 1, or how many of a wider neighbourhood.
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "rule/notation/generations.h"
#include "rule/notation/larger.h"
#include "rule/notation/notation.h"
#include "rule/survey/explore.h"

enum { MOST_MASKED_RANGE = 32 }; // past this, a list of neighbours makes too long a name

typedef enum Fate { FATE_UNSEEN, FATE_DIES, FATE_LIVES } Fate;

typedef struct Hypothesis {
    const Exploration *known;
    bool keys_by_cells; // or else by their count
    uint8_t *fates;     // of a Fate, at 2 * key + the cell's own state
    bool is_refuted;
} Hypothesis;

static size_t ask_key(const Hypothesis *hypothesis, const Witness *witness) {
    const Survey *survey = hypothesis->known->survey;
    if (survey->by_count) return (size_t)witness->answer(witness->context, 1);
    size_t key = 0;
    for (size_t i = 0; i < survey->tap_count; i++)
        if (survey_cell(witness, i) == 1)
            key += hypothesis->keys_by_cells ? moore_bit(survey->taps[i].dx, survey->taps[i].dy) : 1;
    return key;
}

static bool test_case(void *context, const Witness *witness, Outcome *outcome, Error *error) {
    (void)error;
    Hypothesis *hypothesis = context;
    outcome->count = 1;
    outcome->branches[0] = (Branch){0};
    // From now on nothing is asked, so the exploration soon ends.
    if (hypothesis->is_refuted) return true;
    int state = survey_own_state(witness);
    Decision next = draft_decide(hypothesis->known->draft, hypothesis->known->root, witness);
    Decision otherwise = state ? generations_fade(state, hypothesis->known->survey->states) : 0;
    hypothesis->is_refuted = next != otherwise && (next != 1 || state > 1);
    if (hypothesis->is_refuted || state > 1) return true;
    uint8_t *fate = &hypothesis->fates[2 * ask_key(hypothesis, witness) + (size_t)state];
    hypothesis->is_refuted = *fate == (next == 1 ? FATE_DIES : FATE_LIVES);
    *fate = next == 1 ? FATE_LIVES : FATE_DIES;
    return true;
}

static Rule *create_elementary(const MooreTable *table, Error *error) {
    int number = 0;
    for (int row = 0; row < 8; row++) number |= table->next[row << 3] << row;
    char name[16];
    snprintf(name, sizeof name, "ECA%d", number);
    return notation_parse(name, error);
}

static Rule *create_adjacent(const Hypothesis *hypothesis, unsigned neighbors, Error *error) {
    const Survey *survey = hypothesis->known->survey;
    MooreTable table;
    for (unsigned cells = 0; cells < MOORE_NEIGHBORHOODS; cells++) {
        size_t key =
            hypothesis->keys_by_cells ? cells & neighbors : (size_t)__builtin_popcount(cells & neighbors);
        table.next[cells] = hypothesis->fates[2 * key + ((cells & MOORE_CENTER) != 0)] == FATE_LIVES;
    }
    if (survey_is_one_dimensional(survey)) return create_elementary(&table, error);
    BaseRule base;
    base_rule_of_table(&table, &base);
    Rule *rule = survey->states == 2 ? base_rule_create(&base, error)
                                     : generations_create(&base, survey->states, error);
    if (rule)
        rule->lattice = shape_lattice(survey->shape) == LATTICE_HEXAGONAL ? LATTICE_HEXAGONAL : rule->lattice;
    return rule;
}

static int range_of(const Survey *survey) {
    int64_t range = 1;
    for (size_t i = 0; i < survey->tap_count; i++)
        range = max64(range, max64(abs(survey->taps[i].dx), abs(survey->taps[i].dy)));
    return (int)range;
}

static Rule *create_larger(const Hypothesis *hypothesis, Error *error) {
    const Survey *survey = hypothesis->known->survey;
    LargerRule larger = {.shape = {survey->shape, range_of(survey), {0}},
                         .states = survey->states,
                         .lattice = shape_lattice(survey->shape)};
    char mask[MOST_MASKED_RANGE * (MOST_MASKED_RANGE + 1)];
    if (survey->shape == '@') shape_write_mask(&larger.shape, survey->taps, survey->tap_count, mask);
    bool ok = true;
    for (int64_t count = 0; ok && count <= (int64_t)survey->tap_count; count++)
        for (int state = 0; ok && state < 2; state++)
            if (hypothesis->fates[2 * count + state] == FATE_LIVES)
                ok = count_list_add(state ? &larger.survival : &larger.birth, count, count, error);
    Rule *rule = ok ? larger_create(&larger, &(Scanner){"", "", error}) : NULL;
    larger_destroy(&larger);
    return rule;
}

bool survey_recognize(const Exploration *exploration, Rule **rule) {
    const Survey *survey = exploration->survey;
    Error *error = exploration->draft->error;
    unsigned adjacent = survey_adjacent_cells(survey);
    if (survey_is_one_dimensional(survey) && (!adjacent || survey->states > 2)) return true;
    if (survey->shape == '@' && range_of(survey) > MOST_MASKED_RANGE) return true;

    Hypothesis hypothesis = {.known = exploration, .keys_by_cells = adjacent && !survey->by_count};
    hypothesis.fates =
        memory_new(hypothesis.keys_by_cells ? MOORE_NEIGHBORHOODS : survey->tap_count + 1, 2, error);
    Exploration test = {.survey = survey, .draft = exploration->draft};
    bool ok = hypothesis.fates && explore(&test, (Oracle){.decide = test_case, .context = &hypothesis});
    if (ok && test.is_complete && !hypothesis.is_refuted) {
        *rule = adjacent ? create_adjacent(&hypothesis, adjacent, error) : create_larger(&hypothesis, error);
        ok = *rule != NULL;
    }
    memory_free(hypothesis.fates);
    return ok;
}
