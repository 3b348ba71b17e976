#include "kernel/walk_table.h"

#include "base/memory.h"

// A table that is being learnt starts afresh at this share of the memory budget.
enum { BUDGET_SHARE = 4 };

Shape walk_shape(const WalkTable *table, size_t question) {
    if (question == walk_draw_question(table) || table->probes[question].kind == QUESTION_DRAW)
        return SHAPE_BY_DRAW;
    const Probe *probe = &table->probes[question];
    return probe->kind == QUESTION_SUM && probe->tap_count == 1 ? SHAPE_BY_STATE : SHAPE_BY_ANSWER;
}

static size_t width_of(const WalkTable *table, size_t question) {
    const Probe *probe = &table->probes[question];
    return walk_shape(table, question) == SHAPE_BY_STATE ? (size_t)table->rule->states
                                                         : (size_t)(probe->highest - probe->lowest + 1);
}

static int64_t answer_at(const WalkTable *table, size_t question, int64_t index) {
    const Probe *probe = &table->probes[question];
    return walk_shape(table, question) == SHAPE_BY_STATE
               ? (int64_t)probe->taps[0].weight * probe->worth[index]
               : probe->lowest + index;
}

// The new node's position, or 0.
static uint32_t add_node(WalkTable *table, size_t question, size_t width, Error *error) {
    size_t node = table->count, end = node + 1 + width;
    if (end > UINT32_MAX) return fail(error, "the rule's table is too large");
    if (!RESERVE(table->entries, table->capacity, end, error)) return 0;
    table->entries[table->count++] = (uint32_t)question;
    while (table->count < end) table->entries[table->count++] = ENTRY_UNKNOWN;
    return (uint32_t)node;
}

// `positions` is NULL where every decision is a state.
static uint32_t entry_of(Decision decision, const uint32_t *positions) {
    return !positions || decision_is_state(decision) ? decision : positions[decision - MAX_STATES];
}

static uint32_t add_draw(WalkTable *table, const Branch *branches, size_t count, const uint32_t *positions,
                         Error *error) {
    uint32_t node = add_node(table, walk_draw_question(table), 2 * count, error);
    for (size_t index = 0; node && index < count; index++) {
        table->entries[node + 1 + 2 * index] =
            index + 1 < count ? (uint32_t)min64(branches[index].up_to, UINT32_MAX) : UINT32_MAX;
        table->entries[node + 2 + 2 * index] = entry_of(branches[index].next, positions);
    }
    table->has_draws = true;
    return node;
}

static uint32_t copy_node(WalkTable *table, const DiagramNode *source, const uint32_t *positions,
                          Error *error) {
    const Diagram *diagram = &table->rule->diagram;
    if (walk_shape(table, source->question) == SHAPE_BY_DRAW)
        return add_draw(table, &diagram->branches[source->first_branch], source->branch_count, positions,
                        error);
    size_t width = width_of(table, source->question);
    uint32_t node = add_node(table, source->question, width, error);
    for (size_t index = 0; node && index < width; index++)
        table->entries[node + 1 + index] = entry_of(
            diagram_follow(diagram, source, answer_at(table, source->question, (int64_t)index)), positions);
    return node;
}

static void forget(WalkTable *table) {
    table->count = FIRST_NODE;
    table->entries[0] = ENTRY_UNKNOWN;
}

bool walk_table_build(WalkTable *table, Error *error) {
    if (!RESERVE(table->entries, table->capacity, FIRST_NODE, error)) return false;
    forget(table);
    if (table->rule->oracle.decide) return true;

    const Diagram *diagram = &table->rule->diagram;
    uint32_t *positions = memory_new(diagram->node_count, sizeof *positions, error);
    bool ok = positions != NULL;
    for (size_t index = 0; ok && index < diagram->node_count; index++) {
        positions[index] = copy_node(table, &diagram->nodes[index], positions, error);
        ok = positions[index] != 0;
    }
    if (ok) table->entries[0] = entry_of(diagram->root, positions);
    memory_free(positions);
    return ok;
}

// Follows the oracle's questions down the table, adding a node wherever the path is new.
typedef struct Lesson {
    WalkTable *table;
    const Surroundings *surroundings;
    size_t entry; // the one that the answers so far lead to
    bool *was_asked;
    bool has_failed;
    Error *error;
} Lesson;

static bool fail_impure(Error *error) {
    return fail(error, "the rule's function is not pure: it did different things for the same neighbourhood");
}

static bool descend(Lesson *lesson, size_t question, int64_t index) {
    WalkTable *table = lesson->table;
    uint32_t node = table->entries[lesson->entry];
    if (node == ENTRY_UNKNOWN) {
        node = add_node(table, question, width_of(table, question), lesson->error);
        if (!node) return false;
        table->entries[lesson->entry] = node;
    }
    if (node < FIRST_NODE || table->entries[node] != question) return fail_impure(lesson->error);
    lesson->entry = node + 1 + (size_t)index;
    return true;
}

static int64_t answer_oracle(void *context, size_t question) {
    Lesson *lesson = context;
    int64_t index = lesson->surroundings->index(lesson->surroundings->context, question);
    if (!lesson->has_failed && !lesson->was_asked[question])
        lesson->has_failed = !descend(lesson, question, index);
    lesson->was_asked[question] = true;
    return answer_at(lesson->table, question, index);
}

bool walk_table_learn(WalkTable *table, const Surroundings *surroundings, Error *error) {
    if (table->count * sizeof *table->entries > memory_limit() / BUDGET_SHARE || table->count > INT32_MAX)
        forget(table);
    const Oracle *oracle = &table->rule->oracle;
    Lesson lesson = {.table = table, .surroundings = surroundings, .error = error};
    lesson.was_asked = memory_new(table->rule->diagram.question_count, sizeof(bool), error);
    Outcome outcome;
    bool ok = lesson.was_asked &&
              oracle->decide(oracle->context, &(Witness){answer_oracle, &lesson}, &outcome, error) &&
              !lesson.has_failed;
    memory_free(lesson.was_asked);
    if (!ok) return false;
    if (table->entries[lesson.entry] != ENTRY_UNKNOWN) return fail_impure(error);

    uint32_t result = outcome.count == 1 ? outcome.branches[0].next
                                         : add_draw(table, outcome.branches, outcome.count, NULL, error);
    if (outcome.count > 1 && !result) return false;
    table->entries[lesson.entry] = result;
    return true;
}
