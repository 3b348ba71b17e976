#include "rule/draft.h"

#include <string.h>

#include "base/memory.h"

// The key of a question. That of a node is its question, then `up_to` and `next` of each branch, as int64_t.
typedef struct QuestionKey {
    uint32_t kind, taps;
    uint8_t worth[MAX_STATES];
} QuestionKey;

static uint32_t add(Draft *draft, Memo *memo, const void *key, size_t size) {
    uint32_t entry = 0;
    draft->has_failed = draft->has_failed || !memo_add(memo, key, size, &entry, draft->error);
    return entry;
}

uint32_t draft_taps(Draft *draft, const Tap *taps, size_t count) {
    return add(draft, &draft->tap_sets, taps, count * sizeof *taps);
}

uint32_t draft_question(Draft *draft, QuestionKind kind, uint32_t taps, const uint8_t worth[MAX_STATES]) {
    QuestionKey key = {.kind = kind, .taps = taps};
    memcpy(key.worth, worth, sizeof key.worth);
    return add(draft, &draft->questions, &key, sizeof key);
}

uint32_t draft_count_question(Draft *draft, uint32_t taps, StateSet counted) {
    uint8_t worth[MAX_STATES];
    for (int state = 0; state < MAX_STATES; state++) worth[state] = state_set_has(&counted, state);
    return draft_question(draft, QUESTION_SUM, taps, worth);
}

uint32_t draft_state_question(Draft *draft, int dx, int dy, int states) {
    uint8_t worth[MAX_STATES] = {0};
    for (int state = 0; state < states; state++) worth[state] = (uint8_t)state;
    Tap tap = {(int16_t)dx, (int16_t)dy, 1};
    return draft_question(draft, QUESTION_SUM, draft_taps(draft, &tap, 1), worth);
}

uint32_t draft_draw_question(Draft *draft) {
    return draft_question(draft, QUESTION_DRAW, draft_taps(draft, NULL, 0), (uint8_t[MAX_STATES]){0});
}

static bool start_key(Draft *draft, uint32_t question, size_t branch_count) {
    if (draft->has_failed || !RESERVE(draft->key, draft->key_capacity, 1 + 2 * branch_count, draft->error)) {
        draft->has_failed = true;
        return false;
    }
    draft->key[0] = question;
    return true;
}

// Returns the key's new length.
static size_t extend_key(int64_t *key, size_t length, int64_t up_to, Decision next) {
    if (length > 1 && key[length - 1] == next) length -= 2;
    key[length] = up_to;
    key[length + 1] = next;
    return length + 2;
}

static Decision finish_key(Draft *draft, size_t length) {
    if (length == 3) return (Decision)draft->key[2];
    draft->key[length - 2] = INT64_MAX;
    uint32_t node = add(draft, &draft->nodes, draft->key, length * sizeof *draft->key);
    return draft->has_failed ? 0 : MAX_STATES + node;
}

Decision draft_node(Draft *draft, uint32_t question, const Branch *branches, size_t count) {
    if (!start_key(draft, question, count)) return 0;
    size_t length = 1;
    for (size_t i = 0; i < count; i++)
        length = extend_key(draft->key, length, branches[i].up_to, branches[i].next);
    return finish_key(draft, length);
}

Decision draft_choice(Draft *draft, uint32_t question, const Decision *by_answer, size_t count) {
    if (!start_key(draft, question, count)) return 0;
    size_t length = 1;
    for (size_t i = 0; i < count; i++) length = extend_key(draft->key, length, (int64_t)i, by_answer[i]);
    return finish_key(draft, length);
}

Decision draft_if(Draft *draft, uint32_t question, Decision if_positive, Decision otherwise) {
    return draft_choice(draft, question, (Decision[]){otherwise, if_positive}, 2);
}

size_t draft_bytes(const Draft *draft) {
    return memo_bytes(&draft->nodes);
}

uint64_t draft_hash(const Draft *draft, Decision root) {
    return memo_hash(&draft->nodes, memo_hash(&draft->questions, memo_hash(&draft->tap_sets, root)));
}

Decision draft_decide(const Draft *draft, Decision root, const Witness *witness) {
    while (!decision_is_state(root)) {
        const int64_t *key = memo_key(&draft->nodes, root - MAX_STATES), *branch = key + 1;
        int64_t answer = witness->answer(witness->context, (size_t)key[0]);
        while (answer > branch[0]) branch += 2;
        root = (Decision)branch[1];
    }
    return root;
}

void draft_destroy(Draft *draft) {
    memo_destroy(&draft->tap_sets);
    memo_destroy(&draft->questions);
    memo_destroy(&draft->nodes);
    memory_free(draft->key);
    *draft = (Draft){.error = draft->error};
}

// In what follows, a memo's value is first a mark on what is kept, and then its number in the Diagram.

static size_t branches_of(const Draft *draft, size_t node) {
    return draft->nodes.entries[node].size / (2 * sizeof(int64_t));
}

static void mark(Draft *draft, Decision decision) {
    if (!decision_is_state(decision)) draft->nodes.entries[decision - MAX_STATES].value = 0;
}

// Returns how many branches the marked nodes have.
static size_t mark_reachable(Draft *draft, Decision root) {
    size_t branch_count = 0;
    mark(draft, root);
    for (size_t node = draft->nodes.count; node-- > 0;) {
        if (draft->nodes.entries[node].value == MEMO_UNSET) continue;
        const int64_t *key = memo_key(&draft->nodes, node);
        draft->questions.entries[key[0]].value = 0;
        for (size_t i = 0; i < branches_of(draft, node); i++) mark(draft, (Decision)key[2 + 2 * i]);
        branch_count += branches_of(draft, node);
    }
    return branch_count;
}

static size_t number_marked(Memo *memo) {
    uint32_t count = 0;
    for (size_t i = 0; i < memo->count; i++)
        if (memo->entries[i].value != MEMO_UNSET) memo->entries[i].value = count++;
    return count;
}

static Decision renumbered(const Draft *draft, Decision decision) {
    return decision_is_state(decision) ? decision
                                       : MAX_STATES + draft->nodes.entries[decision - MAX_STATES].value;
}

static void move_questions(Draft *draft, Diagram *diagram) {
    for (size_t i = 0; i < draft->questions.count; i++) {
        if (draft->questions.entries[i].value == MEMO_UNSET) continue;
        const QuestionKey *key = memo_key(&draft->questions, i);
        Question *question = &diagram->questions[diagram->question_count++];
        question->kind = (QuestionKind)key->kind;
        question->taps = (Tap *)memo_key(&draft->tap_sets, key->taps);
        question->tap_count = draft->tap_sets.entries[key->taps].size / sizeof(Tap);
        memcpy(question->worth, key->worth, sizeof key->worth);
    }
    diagram->tap_store = draft->tap_sets.keys;
    draft->tap_sets.keys = NULL;
}

static void copy_nodes(const Draft *draft, Diagram *diagram) {
    for (size_t node = 0; node < draft->nodes.count; node++) {
        if (draft->nodes.entries[node].value == MEMO_UNSET) continue;
        const int64_t *key = memo_key(&draft->nodes, node);
        diagram->nodes[diagram->node_count++] =
            (DiagramNode){draft->questions.entries[key[0]].value, (uint32_t)diagram->branch_count,
                          (uint32_t)branches_of(draft, node)};
        for (size_t i = 0; i < branches_of(draft, node); i++)
            diagram->branches[diagram->branch_count++] =
                (Branch){key[1 + 2 * i], renumbered(draft, (Decision)key[2 + 2 * i])};
    }
}

static bool extract(Draft *draft, Decision root, Diagram *diagram) {
    size_t branch_count = mark_reachable(draft, root);
    if (!(diagram->questions =
              memory_new(number_marked(&draft->questions), sizeof(Question), draft->error)) ||
        !(diagram->nodes = memory_new(number_marked(&draft->nodes), sizeof(DiagramNode), draft->error)) ||
        !(diagram->branches = memory_new(branch_count, sizeof(Branch), draft->error)))
        return false;
    move_questions(draft, diagram);
    copy_nodes(draft, diagram);
    diagram->root = renumbered(draft, root);
    return true;
}

static Rule *finish(Draft *draft, Decision root, Oracle oracle, const RuleLabel *label) {
    Rule *rule = draft->has_failed ? NULL : rule_create(label, draft->error);
    if (rule)
        rule->oracle = oracle;
    else if (oracle.release)
        oracle.release(oracle.context);
    if (rule && !(extract(draft, root, &rule->diagram) && rule_derive_traits(rule, draft->error))) {
        rule_release(rule);
        rule = NULL;
    }
    draft_destroy(draft);
    return rule;
}

Rule *draft_finish(Draft *draft, Decision root, const RuleLabel *label) {
    return finish(draft, root, (Oracle){0}, label);
}

Rule *draft_finish_with_oracle(Draft *draft, Oracle oracle, const RuleLabel *label) {
    for (size_t i = 0; i < draft->questions.count; i++) draft->questions.entries[i].value = 0;
    return finish(draft, 0, oracle, label);
}
