#include "rule/survey/explore.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "rule/moore.h"
#include "rule/named.h"
#include "rule/notation/shape.h"

int survey_own_state(const Witness *witness) {
    return (int)witness->answer(witness->context, 0);
}

int survey_cell(const Witness *witness, size_t tap) {
    return (int)witness->answer(witness->context, 1 + tap);
}

int64_t survey_count(const Survey *survey, const Witness *witness, int state) {
    int64_t itself = survey->counts_itself && survey_own_state(witness) == state;
    if (state > 0) return itself + witness->answer(witness->context, (size_t)state);
    return itself + (int64_t)survey->tap_count -
           witness->answer(witness->context, survey_live_question(survey));
}

unsigned survey_adjacent_cells(const Survey *survey) {
    unsigned cells = 0;
    for (const Tap *tap = survey->taps; tap < survey->taps + survey->tap_count; tap++) {
        if (abs(tap->dx) > 1 || abs(tap->dy) > 1) return 0;
        cells |= moore_bit(tap->dx, tap->dy);
    }
    return cells;
}

bool survey_is_one_dimensional(const Survey *survey) {
    for (size_t i = 0; i < survey->tap_count; i++)
        if (survey->taps[i].dy != 0) return false;
    return survey->tap_count > 0;
}

static void draft_questions(const Survey *survey, Draft *draft) {
    draft_state_question(draft, 0, 0, survey->states);
    if (survey->by_count) {
        uint32_t taps = draft_taps(draft, survey->taps, survey->tap_count);
        StateSet live = {0};
        for (int state = 1; state < survey->states; state++) {
            draft_count_question(draft, taps, state_set_of(state));
            state_set_add(&live, state);
        }
        draft_count_question(draft, taps, live);
    } else {
        for (size_t i = 0; i < survey->tap_count; i++)
            draft_state_question(draft, survey->taps[i].dx, survey->taps[i].dy, survey->states);
    }
    draft_draw_question(draft);
}

enum { NAME_SIZE = 32 };

static RuleLabel label_of(const Survey *survey, uint64_t hash, char name[NAME_SIZE]) {
    snprintf(name, NAME_SIZE, LUA_RULE_PREFIX "%012" PRIx64, hash >> 16);
    return (RuleLabel){.name = name,
                       .states = survey->states,
                       .lattice = shape_lattice(survey->shape),
                       .is_one_dimensional = survey_is_one_dimensional(survey)};
}

static Rule *finish_complete(const Exploration *exploration) {
    Rule *rule = NULL;
    if (!exploration->has_chance && (!survey_recognize(exploration, &rule) || rule)) return rule;
    char name[NAME_SIZE];
    RuleLabel label = label_of(exploration->survey, draft_hash(exploration->draft, exploration->root), name);
    Bytes source = {0};
    if (exploration->has_chance || survey_write_table(exploration, name, &source)) {
        label.source = source.data;
        rule = draft_finish(exploration->draft, exploration->root, &label);
    }
    memory_free(source.data);
    return rule;
}

Rule *survey_create_rule(const Survey *survey, Oracle oracle, Error *error) {
    Draft draft = {.error = error};
    draft_questions(survey, &draft);
    Exploration exploration = {.survey = survey, .draft = &draft};
    bool ok = explore(&exploration, oracle);
    if (ok && !exploration.is_complete) {
        char name[NAME_SIZE];
        uint64_t hash = draft_hash(&draft, 0);
        if (explore_samples(&exploration, oracle, &hash)) {
            RuleLabel label = label_of(survey, hash, name);
            return draft_finish_with_oracle(&draft, oracle, &label);
        }
    }
    Rule *rule = ok && exploration.is_complete ? finish_complete(&exploration) : NULL;
    draft_destroy(&draft);
    oracle.release(oracle.context);
    return rule;
}
