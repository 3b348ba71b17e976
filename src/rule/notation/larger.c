#include "rule/notation/larger.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/bytes.h"
#include "base/memory.h"
#include "rule/notation/generations.h"
#include "rule/two_state.h"

bool count_list_add(CountList *list, int64_t lowest, int64_t highest, Error *error) {
    if (!RESERVE(list->ranges, list->capacity, list->count + 1, error)) return false;
    list->ranges[list->count++] = (CountRange){lowest, highest};
    return true;
}

void larger_destroy(LargerRule *larger) {
    memory_free(larger->birth.ranges);
    memory_free(larger->survival.ranges);
}

static int compare_ranges(const void *a, const void *b) {
    const CountRange *first = a, *second = b;
    return (first->lowest > second->lowest) - (first->lowest < second->lowest);
}

static void sort_and_join(CountList *list) {
    if (list->count == 0) return;
    qsort(list->ranges, list->count, sizeof *list->ranges, compare_ranges);
    CountRange *last = list->ranges;
    for (const CountRange *next = last + 1; next < list->ranges + list->count; next++) {
        if (next->lowest > last->highest + 1)
            *++last = *next;
        else
            last->highest = max64(last->highest, next->highest);
    }
    list->count = (size_t)(last - list->ranges) + 1;
}

static bool name_counts(const LargerRule *larger, char label, const CountList *list, Bytes *name,
                        Error *error) {
    bool ok = bytes_print(name, error, ",%c", label);
    for (size_t i = 0; ok && i < list->count; i++) {
        CountRange range = list->ranges[i];
        ok = bytes_print(name, error, "%s%" PRId64, i ? "," : "", range.lowest);
        if (ok && (larger->has_limits || range.highest > range.lowest))
            ok = bytes_print(name, error, "%s%" PRId64, larger->has_limits ? ".." : "-", range.highest);
    }
    return ok;
}

static bool name_shape(const LargerRule *larger, Bytes *name, Error *error) {
    const Shape *shape = &larger->shape;
    if (shape->letter == 'M' && !larger->has_limits) return true;
    size_t start = name->size;
    bool ok = bytes_print(name, error, ",N%c", shape->letter);
    if (ok && !span_is_empty(shape->digits))
        ok = bytes_append(name, shape->digits.at, span_size(shape->digits), error);
    if (ok && !span_is_empty(larger->state_weights))
        ok = bytes_print(name, error, ",%.*s", larger->states, larger->state_weights.at);
    if (ok && larger->lattice != shape_lattice(shape->letter))
        ok = bytes_print(name, error, larger->lattice == LATTICE_HEXAGONAL ? "H" : "L");
    for (size_t i = start; ok && i < name->size; i++)
        name->data[i] = (char)toupper((unsigned char)name->data[i]);
    return ok;
}

static bool name_rule(const LargerRule *larger, Bytes *name, Error *error) {
    return bytes_print(name, error, "R%d,C%d", larger->shape.range,
                       larger->states > 2 ? larger->states : 0) &&
           (!larger->has_limits || bytes_print(name, error, ",M%d", larger->counts_itself)) &&
           name_counts(larger, 'S', &larger->survival, name, error) &&
           name_counts(larger, 'B', &larger->birth, name, error) && name_shape(larger, name, error);
}

// The sum as the notation means it, with the cell's own share kept apart from the taps.
typedef struct Sum {
    Tap *taps;
    size_t tap_count;
    uint8_t worth[MAX_STATES];
    int64_t own_weight, highest;
} Sum;

static bool find_sum(const LargerRule *larger, Sum *sum, Error *error) {
    if (!(sum->taps = memory_new(shape_most_taps(&larger->shape), sizeof(Tap), error))) return false;
    sum->tap_count = shape_taps(&larger->shape, sum->taps);
    int64_t highest_worth = sum->worth[1] = 1;
    for (size_t state = 0; state < span_size(larger->state_weights); state++) {
        sum->worth[state] = (uint8_t)hex_digit_value(larger->state_weights.at[state]);
        highest_worth = max64(highest_worth, sum->worth[state]);
    }
    // A list of weights has the last word on the centre, whatever M says.
    sum->own_weight =
        shape_weight(&larger->shape, 0, 0) + (larger->counts_itself && larger->shape.letter != 'W');
    int64_t weight = max64(shape_weight(&larger->shape, 0, 0), 0);
    for (size_t i = 0; i < sum->tap_count; i++) weight += max64(sum->taps[i].weight, 0);
    sum->highest = weight * highest_worth + larger->counts_itself;
    return true;
}

static bool check_counts(const CountList *list, char label, const Sum *sum, const Scanner *scanner) {
    if (list->count == 0 || list->ranges[list->count - 1].highest <= sum->highest) return true;
    char reason[128];
    snprintf(reason, sizeof reason,
             "%c has the count %" PRId64 ", but this neighbourhood counts only to %" PRId64, label,
             list->ranges[list->count - 1].highest, sum->highest);
    return scanner_refuse(scanner, reason);
}

// Leads to state 1 if the answer plus `own_share` is in the list.
static Decision draft_list(Draft *draft, uint32_t question, const CountList *list, int64_t own_share,
                           Decision otherwise) {
    Branch *branches =
        draft->has_failed ? NULL : memory_new(2 * list->count + 1, sizeof(Branch), draft->error);
    draft->has_failed = !branches;
    if (!branches) return 0;
    for (size_t i = 0; i < list->count; i++) {
        branches[2 * i] = (Branch){list->ranges[i].lowest - 1 - own_share, otherwise};
        branches[2 * i + 1] = (Branch){list->ranges[i].highest - own_share, 1};
    }
    branches[2 * list->count].next = otherwise;
    Decision decision = draft_node(draft, question, branches, 2 * list->count + 1);
    memory_free(branches);
    return decision;
}

static Rule *draft_rule(const LargerRule *larger, const Sum *sum, const char *name, Error *error) {
    Draft draft = {.error = error};
    QuestionKind kind = larger->lattice == LATTICE_TRIANGULAR ? QUESTION_TRIANGULAR_SUM : QUESTION_SUM;
    uint32_t question =
        draft_question(&draft, kind, draft_taps(&draft, sum->taps, sum->tap_count), sum->worth);
    Decision if_dead = draft_list(&draft, question, &larger->birth, sum->own_weight * sum->worth[0], 0);
    Decision if_alive = draft_list(&draft, question, &larger->survival, sum->own_weight * sum->worth[1],
                                   generations_fade(1, larger->states));
    RuleLabel label = {.name = name,
                       .states = larger->states,
                       .least_side = 2 * shape_reach_across(&larger->shape),
                       .lattice = larger->lattice,
                       .scheme = larger->states > 2 ? STATES_DECAY : STATES_PLAIN};
    return two_state_finish(&draft, generations_draft(&draft, larger->states, if_dead, if_alive), &label);
}

Rule *larger_create(LargerRule *larger, const Scanner *scanner) {
    sort_and_join(&larger->birth);
    sort_and_join(&larger->survival);
    Sum sum = {0};
    Bytes name = {0};
    Rule *rule = NULL;
    if (find_sum(larger, &sum, scanner->error) && check_counts(&larger->survival, 'S', &sum, scanner) &&
        check_counts(&larger->birth, 'B', &sum, scanner) && name_rule(larger, &name, scanner->error))
        rule = draft_rule(larger, &sum, name.data, scanner->error);
    memory_free(name.data);
    memory_free(sum.taps);
    return rule;
}
