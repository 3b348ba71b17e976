// From a table to a diagram, by the subset construction that turns one kind of automaton into the other.
//
// A candidate is what is left of a transition when some cells are known: the sets that the other cells must
// still match, and the next state. The candidates that are left, in the table's order, are all that matters
// about the known cells, so equal lists share a node. A list ends early at a candidate that cannot fail.
//
// The centre is asked for first. Then comes each neighbour in turn or, under `permute`, how many neighbours
// are in each group of states that the table treats alike.
#include "rule/file/transitions.h"

#include <string.h>

#include "base/memory.h"
#include "rule/two_state.h"

// Past either, an oracle is the better choice.
enum { MOST_STEPS = 6000000, MOST_BYTES = 16 << 20 };

// A list lies on the compiler's stack after a word that holds its stage, and with that word is a key.
typedef struct List {
    size_t start, count;
} List;

typedef struct Compiler {
    const TransitionList *table;
    Draft draft;
    Memo candidates; // of Transition, with its remaining sets in front; a value is the last list to get it
    Memo lists;      // a value is the list's Decision
    uint32_t *stack;
    size_t height, stack_capacity;
    uint32_t list_serial;
    size_t steps;
    bool is_too_large;
    uint32_t cell_questions[TABLE_MAX_CELLS], ring_taps;

    // Under `permute`, for the present state of the centre. State 0's group is last, and is never counted.
    int center, group_count;
    StateSet groups[MAX_STATES];
    StateSet open_states[MAX_STATES]; // those of this group and the later ones
} Compiler;

static bool has_stopped(Compiler *compiler) {
    size_t bytes = memo_bytes(&compiler->candidates) + memo_bytes(&compiler->lists) +
                   draft_bytes(&compiler->draft) + compiler->height * sizeof *compiler->stack;
    compiler->is_too_large |= compiler->steps > MOST_STEPS || bytes > MOST_BYTES;
    return compiler->is_too_large || compiler->draft.has_failed;
}

static void push(Compiler *compiler, uint32_t word) {
    if (RESERVE(compiler->stack, compiler->stack_capacity, compiler->height + 1, compiler->draft.error))
        compiler->stack[compiler->height++] = word;
    else
        compiler->draft.has_failed = true;
}

static List start_list(Compiler *compiler) {
    push(compiler, 0);
    compiler->list_serial++;
    return (List){compiler->height, 0};
}

static void add_candidate(Compiler *compiler, List *list, const Transition *candidate) {
    uint32_t number = 0;
    compiler->steps++;
    if (has_stopped(compiler)) return;
    if (!memo_add(&compiler->candidates, candidate, sizeof *candidate, &number, compiler->draft.error)) {
        compiler->draft.has_failed = true;
    } else if (compiler->candidates.entries[number].value != compiler->list_serial) {
        compiler->candidates.entries[number].value = compiler->list_serial;
        push(compiler, number);
        list->count = compiler->height - list->start;
    }
}

static Transition candidate_at(const Compiler *compiler, List list, size_t index) {
    return *(const Transition *)memo_key(&compiler->candidates, compiler->stack[list.start + index]);
}

static Transition without_cell(Transition candidate, int cell) {
    for (int i = cell; i < TABLE_MAX_CELLS; i++)
        candidate.sets[i] = i + 1 < TABLE_MAX_CELLS ? candidate.sets[i + 1] : 0;
    return candidate;
}

// What is left when one more of the `unknown` cells turns out to be in `state`.
static List narrow(Compiler *compiler, List list, int unknown, int state) {
    List narrowed = start_list(compiler);
    compiler->steps += 1 + list.count / 4;
    for (size_t i = 0; i < list.count; i++) {
        Transition candidate = candidate_at(compiler, list, i);
        for (int cell = 0; cell < (compiler->table->permutes ? unknown : 1); cell++) {
            if (cell > 0 && candidate.sets[cell] == candidate.sets[cell - 1]) continue;
            if (!state_set_has(transitions_set(compiler->table, candidate.sets[cell]), state)) continue;
            Transition rest = without_cell(candidate, cell);
            add_candidate(compiler, &narrowed, &rest);
        }
    }
    return narrowed;
}

typedef enum Prospect { CANNOT_MATCH, MAY_MATCH, MUST_MATCH } Prospect;

static Prospect prospect_of(const Compiler *compiler, const Transition *candidate, int unknown,
                            const StateSet *open) {
    Prospect prospect = MUST_MATCH;
    for (int cell = 0; cell < unknown; cell++) {
        const StateSet *set = transitions_set(compiler->table, candidate->sets[cell]);
        uint64_t matching = 0, missing = 0;
        for (size_t i = 0; i < COUNT_OF(set->words); i++) {
            matching |= open->words[i] & set->words[i];
            missing |= open->words[i] & ~set->words[i];
        }
        if (!matching) return CANNOT_MATCH;
        if (missing) prospect = MAY_MATCH;
    }
    return prospect;
}

// A copy with only the candidates that can still win. The last of them cannot fail.
static List prune(Compiler *compiler, List list, int unknown, int group) {
    List pruned = start_list(compiler);
    Prospect prospect = CANNOT_MATCH;
    for (size_t i = 0; i < list.count && prospect != MUST_MATCH; i++, compiler->steps++) {
        Transition candidate = candidate_at(compiler, list, i);
        prospect = prospect_of(compiler, &candidate, unknown, &compiler->open_states[group]);
        if (prospect != CANNOT_MATCH) push(compiler, compiler->stack[list.start + i]);
    }
    pruned.count = compiler->height - pruned.start;
    return pruned;
}

static bool is_unanimous(const Compiler *compiler, List list) {
    for (size_t i = 1; i < list.count; i++)
        if (candidate_at(compiler, list, i).next != candidate_at(compiler, list, 0).next) return false;
    return true;
}

static Decision decide(Compiler *compiler, List list, int unknown, int group);

static Decision ask_neighbor(Compiler *compiler, List list, int unknown) {
    const TransitionList *table = compiler->table;
    Decision by_state[MAX_STATES];
    size_t height = compiler->height;
    for (int state = 0; state < table->states; state++) {
        by_state[state] = decide(compiler, narrow(compiler, list, unknown, state), unknown - 1, 0);
        compiler->height = height;
    }
    uint32_t question = compiler->cell_questions[table->neighborhood->cell_count - unknown];
    return draft_choice(&compiler->draft, question, by_state, (size_t)table->states);
}

static int first_state(const StateSet *set) {
    int state = 0;
    while (!state_set_has(set, state)) state++;
    return state;
}

static Decision ask_count(Compiler *compiler, List list, int unknown, int group) {
    Decision by_count[TABLE_MAX_CELLS];
    for (int count = 0; count <= unknown; count++) {
        if (count > 0)
            list = narrow(compiler, list, unknown - count + 1, first_state(&compiler->groups[group]));
        by_count[count] = decide(compiler, list, unknown - count, group + 1);
    }
    uint32_t question = draft_count_question(&compiler->draft, compiler->ring_taps, compiler->groups[group]);
    return draft_choice(&compiler->draft, question, by_count, (size_t)unknown + 1);
}

static Decision decide_pruned(Compiler *compiler, List list, int unknown, int group) {
    if (has_stopped(compiler)) return 0;
    if (is_unanimous(compiler, list)) return candidate_at(compiler, list, 0).next;
    bool permutes = compiler->table->permutes;
    uint32_t *key = &compiler->stack[list.start - 1], entry = 0;
    *key = (uint32_t)(unknown | group << 8 | (permutes ? compiler->center << 16 : 0));
    if (!memo_add(&compiler->lists, key, (list.count + 1) * sizeof *key, &entry, compiler->draft.error)) {
        compiler->draft.has_failed = true;
        return 0;
    }
    if (compiler->lists.entries[entry].value != MEMO_UNSET) return compiler->lists.entries[entry].value;
    Decision decision =
        permutes ? ask_count(compiler, list, unknown, group) : ask_neighbor(compiler, list, unknown);
    return compiler->lists.entries[entry].value = decision;
}

// The `unknown` neighbours are in `group` or a later one. The recursion is at most MAX_STATES deep.
static Decision decide(Compiler *compiler, List list, int unknown, int group) {
    if (has_stopped(compiler)) return 0;
    size_t height = compiler->height;
    Decision decision = decide_pruned(compiler, prune(compiler, list, unknown, group), unknown, group);
    compiler->height = height;
    return decision;
}

static void split_groups(Compiler *compiler, const StateSet *set) {
    compiler->steps += (size_t)compiler->group_count / 8;
    for (int group = compiler->group_count - 1; group >= 0; group--) {
        StateSet inside, outside;
        uint64_t any_inside = 0, any_outside = 0;
        for (size_t i = 0; i < COUNT_OF(set->words); i++) {
            any_inside |= inside.words[i] = compiler->groups[group].words[i] & set->words[i];
            any_outside |= outside.words[i] = compiler->groups[group].words[i] & ~set->words[i];
        }
        if (!any_inside || !any_outside) continue;
        bool has_dead = state_set_has(&inside, 0);
        compiler->groups[group] = has_dead ? inside : outside;
        compiler->groups[compiler->group_count++] = has_dead ? outside : inside;
    }
}

static void find_groups(Compiler *compiler, List list, int neighbors) {
    compiler->group_count = 1;
    compiler->groups[0] = compiler->open_states[0];
    for (size_t i = 0; i < list.count && !has_stopped(compiler); i++)
        for (int cell = 0; cell < neighbors; cell++)
            split_groups(compiler,
                         transitions_set(compiler->table, candidate_at(compiler, list, i).sets[cell]));
    StateSet open = compiler->groups[0];
    memmove(compiler->groups, compiler->groups + 1, (size_t)(compiler->group_count - 1) * sizeof open);
    compiler->groups[compiler->group_count - 1] = open;
    for (int group = compiler->group_count - 1; group >= 0; group--) {
        for (size_t i = 0; i < COUNT_OF(open.words); i++) open.words[i] |= compiler->groups[group].words[i];
        compiler->open_states[group] = open;
    }
}

static Decision decide_for_center(Compiler *compiler, int center, uint16_t any_state) {
    const TransitionList *table = compiler->table;
    int neighbors = table->neighborhood->cell_count - 1;
    compiler->center = center;
    compiler->height = 0;
    compiler->steps += table->transition_count / 8;
    List list = start_list(compiler);
    for (size_t i = 0; i < table->transition_count; i++) {
        if (!state_set_has(transitions_set(table, table->transitions[i].sets[0]), center)) continue;
        Transition rest = without_cell(table->transitions[i], 0);
        add_candidate(compiler, &list, &rest);
    }
    Transition unchanged = {.next = (uint16_t)center};
    for (int cell = 0; cell < neighbors; cell++) unchanged.sets[cell] = any_state;
    add_candidate(compiler, &list, &unchanged);
    if (table->permutes) find_groups(compiler, list, neighbors);
    return decide(compiler, list, neighbors, 0);
}

static Decision draft_table(Compiler *compiler, TransitionList *table) {
    for (int cell = 0; cell < table->neighborhood->cell_count; cell++) {
        const int8_t *offset = table->neighborhood->offsets[cell];
        compiler->cell_questions[cell] =
            draft_state_question(&compiler->draft, offset[0], offset[1], table->states);
    }
    compiler->ring_taps = two_state_taps(&compiler->draft, table_neighbors(table->neighborhood));
    for (int state = 0; state < table->states; state++) state_set_add(&compiler->open_states[0], state);
    uint32_t any_state = 0;
    if (!memo_add(&table->sets, &compiler->open_states[0], sizeof(StateSet), &any_state,
                  compiler->draft.error))
        compiler->draft.has_failed = true;
    Decision by_state[MAX_STATES] = {0};
    for (int center = 0; center < table->states && !has_stopped(compiler); center++)
        by_state[center] = decide_for_center(compiler, center, (uint16_t)any_state);
    return draft_choice(&compiler->draft, compiler->cell_questions[0], by_state, (size_t)table->states);
}

Rule *transitions_compile(TransitionList *table, const RuleLabel *label, Error *error) {
    Compiler compiler = {.table = table, .draft.error = error};
    Decision root = draft_table(&compiler, table);
    memo_destroy(&compiler.candidates);
    memo_destroy(&compiler.lists);
    memory_free(compiler.stack);
    if (compiler.draft.has_failed || !compiler.is_too_large)
        return two_state_finish(&compiler.draft, root, label);
    draft_destroy(&compiler.draft);
    return transitions_make_oracle(table, label, error);
}
