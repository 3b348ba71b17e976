// A depth-first search by replay. The oracle runs from the start each time; a question that is not yet on
// the trail gets its lowest possible answer and joins it, and its other answers are tried on the way back.
#include "rule/survey/explore.h"

#include "base/memory.h"
#include "base/poll.h"
#include "base/random.h"

// The budget is counted, not timed, so that a rule has the same name on every machine.
enum { MOST_CALLS = 300000, MOST_READS = 2000000, MOST_DEPTH = 512, SAMPLES = 256 };
enum { UNKNOWN = -1 };

typedef struct Explorer {
    Exploration *result;
    Oracle oracle;
    int64_t answers[SURVEY_MAX_CELLS + 1];
    uint32_t trail[MOST_DEPTH];
    size_t depth;
    int64_t calls, reads;
    uint64_t draws; // if not 0, answers are drawn at random
    Outcome outcome;
    Branch *branches; // of the nodes that are under way
    size_t branch_count, branch_capacity;
} Explorer;

typedef struct Answers {
    int64_t lowest, highest;
} Answers;

// The counts of the live states add up to the live count, and that is at most the number of neighbours.
static Answers possible_answers(const Explorer *explorer, size_t question) {
    const Survey *survey = explorer->result->survey;
    if (question == 0 || !survey->by_count) return (Answers){0, survey->states - 1};
    int64_t neighbors = (int64_t)survey->tap_count, counted = 0, unknown_states = survey->states - 1;
    size_t live_question = survey_live_question(survey);
    for (size_t i = 0; i < explorer->depth; i++) {
        if (explorer->trail[i] == 0 || explorer->trail[i] == live_question) continue;
        counted += explorer->answers[explorer->trail[i]];
        unknown_states--;
    }
    if (question == live_question) return (Answers){counted, unknown_states > 0 ? neighbors : counted};
    int64_t live = explorer->answers[live_question];
    if (live == UNKNOWN) return (Answers){0, neighbors - counted};
    return (Answers){unknown_states > 1 ? 0 : live - counted, live - counted};
}

static int64_t answer(void *context, size_t question) {
    Explorer *explorer = context;
    explorer->reads++;
    if (explorer->answers[question] != UNKNOWN) return explorer->answers[question];
    if (explorer->depth == MOST_DEPTH) {
        explorer->result->is_complete = false;
        return 0;
    }
    Answers possible = possible_answers(explorer, question);
    if (explorer->draws)
        possible.lowest +=
            (int64_t)(random_mix(explorer->draws++) % (uint64_t)(possible.highest - possible.lowest + 1));
    explorer->trail[explorer->depth++] = (uint32_t)question;
    return explorer->answers[question] = possible.lowest;
}

static bool goes_on(Explorer *explorer) {
    if (explorer->calls > MOST_CALLS || explorer->reads > MOST_READS) explorer->result->is_complete = false;
    return explorer->result->is_complete && !explorer->result->draft->has_failed;
}

static bool call_oracle(Explorer *explorer) {
    Error *error = explorer->result->draft->error;
    explorer->calls++;
    if (!interrupt_check(error)) return false;
    return explorer->oracle.decide(explorer->oracle.context, &(Witness){answer, explorer}, &explorer->outcome,
                                   error);
}

static Decision draft_outcome(Explorer *explorer) {
    Exploration *result = explorer->result;
    if (!call_oracle(explorer)) {
        result->draft->has_failed = true;
        return 0;
    }
    result->has_chance |= explorer->outcome.count > 1;
    return draft_node(result->draft, (uint32_t)survey_draw_question(result->survey),
                      explorer->outcome.branches, explorer->outcome.count);
}

static void push_branch(Explorer *explorer, int64_t up_to, Decision next) {
    Draft *draft = explorer->result->draft;
    if (!draft->has_failed &&
        RESERVE(explorer->branches, explorer->branch_capacity, explorer->branch_count + 1, draft->error))
        explorer->branches[explorer->branch_count++] = (Branch){up_to, next};
    else
        draft->has_failed = true;
}

// The decision for the cases that agree with the trail, which is left as it was found.
static Decision explore_rest(Explorer *explorer) {
    size_t known = explorer->depth;
    Decision decision = draft_outcome(explorer);
    while (explorer->depth > known) {
        uint32_t question = explorer->trail[--explorer->depth];
        explorer->answers[question] = UNKNOWN;
        Answers possible = possible_answers(explorer, question);
        if (possible.highest - possible.lowest > MOST_CALLS) explorer->result->is_complete = false;
        size_t first = explorer->branch_count;
        push_branch(explorer, possible.lowest, decision);
        explorer->depth++;
        for (int64_t value = possible.lowest + 1; value <= possible.highest && goes_on(explorer); value++) {
            explorer->answers[question] = value;
            push_branch(explorer, value, explore_rest(explorer));
        }
        explorer->depth--;
        explorer->answers[question] = UNKNOWN;
        if (goes_on(explorer))
            decision = draft_node(explorer->result->draft, question, explorer->branches + first,
                                  explorer->branch_count - first);
        explorer->branch_count = first;
    }
    return decision;
}

static Explorer *create_explorer(Exploration *exploration, Oracle oracle) {
    Explorer *explorer = memory_new(1, sizeof *explorer, exploration->draft->error);
    if (!explorer) return NULL;
    explorer->result = exploration;
    explorer->oracle = oracle;
    for (size_t i = 0; i < COUNT_OF(explorer->answers); i++) explorer->answers[i] = UNKNOWN;
    return explorer;
}

bool explore(Exploration *exploration, Oracle oracle) {
    Explorer *explorer = exploration->draft->has_failed ? NULL : create_explorer(exploration, oracle);
    if (!explorer) return false;
    exploration->is_complete = true;
    exploration->root = explore_rest(explorer);
    memory_free(explorer->branches);
    memory_free(explorer);
    return !exploration->draft->has_failed;
}

bool explore_samples(Exploration *exploration, Oracle oracle, uint64_t *hash) {
    Explorer *explorer = create_explorer(exploration, oracle);
    if (!explorer) return false;
    explorer->draws = 1;
    bool ok = true;
    for (int sample = 0; sample < SAMPLES && (ok = call_oracle(explorer)); sample++) {
        for (const Branch *branch = explorer->outcome.branches;
             branch < explorer->outcome.branches + explorer->outcome.count; branch++)
            *hash = random_at(random_at(*hash, (uint64_t)branch->up_to), branch->next);
        while (explorer->depth > 0) explorer->answers[explorer->trail[--explorer->depth]] = UNKNOWN;
    }
    memory_free(explorer);
    return ok;
}
