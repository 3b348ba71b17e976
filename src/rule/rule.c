#include "rule/create.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"

Rule *rule_retain(Rule *rule) {
    atomic_fetch_add(&rule->references, 1);
    return rule;
}

void rule_release(Rule *rule) {
    if (!rule || atomic_fetch_sub(&rule->references, 1) > 1) return;
    if (rule->oracle.release) rule->oracle.release(rule->oracle.context);
    memory_free(rule->diagram.questions);
    memory_free(rule->diagram.nodes);
    memory_free(rule->diagram.branches);
    memory_free(rule->diagram.tap_store);
    memory_free(rule->colors);
    memory_free(rule->source);
    memory_free(rule->name);
    memory_free(rule);
}

static bool copy_label(Rule *rule, const RuleLabel *label, Error *error) {
    rule->states = label->states;
    rule->least_side = label->least_side;
    rule->lattice = label->lattice;
    rule->scheme = label->scheme;
    rule->is_one_dimensional = label->is_one_dimensional;
    if (!(rule->name = memory_copy_string(label->name, error))) return false;
    return !label->source || (rule->source = memory_copy_string(label->source, error));
}

Rule *rule_create(const RuleLabel *label, Error *error) {
    Rule *rule = memory_new(1, sizeof *rule, error);
    if (!rule) return NULL;
    atomic_init(&rule->references, 1);
    if (copy_label(rule, label, error)) return rule;
    rule_release(rule);
    return NULL;
}

// Space that is all in one state.
typedef struct Uniform {
    const Diagram *diagram;
    int state;
} Uniform;

static int64_t answer_uniformly(void *context, size_t number) {
    const Uniform *space = context;
    const Question *question = &space->diagram->questions[number];
    int64_t worth = question->worth[space->state], weight = 0;
    for (size_t i = 0; worth && i < question->tap_count; i++) weight += question->taps[i].weight;
    return weight * worth;
}

// `next` is -1 if chance decides.
static bool step_uniform(const Rule *rule, int state, int *next, Error *error) {
    Witness witness = {answer_uniformly, &(Uniform){&rule->diagram, state}};
    Outcome outcome;
    if (!rule->oracle.decide)
        diagram_decide(&rule->diagram, &witness, &outcome);
    else if (!rule->oracle.decide(rule->oracle.context, &witness, &outcome, error))
        return false;
    *next = outcome.count == 1 ? (int)outcome.branches[0].next : -1;
    return true;
}

static bool derive_background(Rule *rule, Error *error) {
    int from_dead = 0, from_alive = -1;
    if (!step_uniform(rule, 0, &from_dead, error)) return false;
    if (from_dead == 1 && rule->states == 2 && !step_uniform(rule, 1, &from_alive, error)) return false;
    rule->background = from_dead == 0    ? BACKGROUND_DEAD
                       : from_alive == 0 ? BACKGROUND_STROBING
                       : from_alive == 1 ? BACKGROUND_ALIVE
                                         : BACKGROUND_RESTLESS;
    return true;
}

bool rule_derive_traits(Rule *rule, Error *error) {
    const Question *questions = rule->diagram.questions;
    rule->range = 1;
    for (size_t i = 0; i < rule->diagram.question_count; i++) {
        if (questions[i].kind == QUESTION_DRAW && !rule->oracle.decide) rule->has_chance = true;
        if (i > 0 && questions[i].taps == questions[i - 1].taps &&
            questions[i].tap_count == questions[i - 1].tap_count)
            continue;
        for (const Tap *tap = questions[i].taps; tap < questions[i].taps + questions[i].tap_count; tap++)
            rule->range = (int)max64(rule->range, max64(abs(tap->dx), abs(tap->dy)));
    }
    return derive_background(rule, error);
}
