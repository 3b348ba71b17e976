// The parts of a survey.
#pragma once

#include "base/bytes.h"
#include "rule/draft.h"
#include "rule/survey/survey.h"

// Question 0 is the cell's own state, and the draw comes last. Between them, question 1 + i is the state of
// neighbour i, or question s the count of state s and then, if that is not question 1, of all live states.
// Dead neighbours are those that are not alive, so that one which a narrow torus drops counts as dead.
static inline size_t survey_live_question(const Survey *survey) {
    return survey->states == 2 ? 1 : (size_t)survey->states;
}

static inline size_t survey_draw_question(const Survey *survey) {
    return 1 + (survey->by_count ? survey_live_question(survey) : survey->tap_count);
}

// The neighbours as a set in the manner of moore.h, or 0 if some are farther away.
unsigned survey_adjacent_cells(const Survey *survey);
bool survey_is_one_dimensional(const Survey *survey);

typedef struct Exploration {
    const Survey *survey;
    Draft *draft; // it holds the survey's questions
    Decision root;
    bool is_complete; // false if there were too many cases
    bool has_chance;
} Exploration;

// Calls the oracle once for each case that it tells apart. Fails if the oracle does.
bool explore(Exploration *exploration, Oracle oracle);
// Mixes the oracle's outcomes for a fixed choice of cases into `hash`.
bool explore_samples(Exploration *exploration, Oracle oracle, uint64_t *hash);

// These take a complete exploration with no chance, and leave their result empty if there is none.
// The standard rule that does the same.
bool survey_recognize(const Exploration *exploration, Rule **rule);
// A rule file that does the same.
bool survey_write_table(const Exploration *exploration, const char *name, Bytes *text);
