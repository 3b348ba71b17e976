// A @TREE is a decision diagram already, with one cell asked for at each level.
#include "rule/rule_file.h"

#include "base/memory.h"
#include "rule/two_state.h"

// By level, from the leaves up. A tree with four neighbours has only the first five.
static const int8_t OFFSETS[9][2] = {{0, 0}, {0, 1},  {1, 0},  {-1, 0}, {0, -1},
                                     {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};

typedef struct TreeNode {
    int64_t level;
    Decision decision;
} TreeNode;

typedef struct Tree {
    Section *section;
    int64_t states, neighbors, declared_nodes;
    Draft draft;
    uint32_t questions[9];
    TreeNode *nodes;
    size_t node_count, node_capacity;
} Tree;

static bool read_setting(Tree *tree, Span line) {
    Section *section = tree->section;
    Span key = span_trim(span_take_until(&line, '=')), value = span_trim(line);
    if (span_equals(key, "num_states"))
        return section_number(section, value, "a number of states", 2, MAX_STATES, &tree->states);
    if (span_equals(key, "num_nodes"))
        return section_number(section, value, "a number of nodes", 1, INT32_MAX - 1, &tree->declared_nodes);
    if (!span_equals(key, "num_neighbors"))
        return section_fail(section, "expected num_states, num_neighbors or num_nodes, not \"%.*s\"",
                            QUOTED(key));
    tree->neighbors = span_equals(value, "4") ? 4 : span_equals(value, "8") ? 8 : 0;
    return tree->neighbors ||
           section_fail(section, "num_neighbors must be 4 or 8, not \"%.*s\"", QUOTED(value));
}

static bool read_settings(Tree *tree) {
    while (!tree->states || !tree->neighbors || !tree->declared_nodes) {
        Span line;
        if (!section_next_line(tree->section, &line))
            return section_fail(tree->section, "a @TREE starts with num_states, num_neighbors and num_nodes");
        if (!read_setting(tree, line)) return false;
    }
    for (int i = 0; i <= tree->neighbors; i++)
        tree->questions[i] =
            draft_state_question(&tree->draft, OFFSETS[i][0], OFFSETS[i][1], (int)tree->states);
    return true;
}

static bool read_entry(const Tree *tree, Span word, int64_t level, Decision *decision) {
    int64_t entry = 0;
    if (level == 1 ? !section_number(tree->section, word, "a state", 0, tree->states - 1, &entry)
                   : !section_number(tree->section, word, "an earlier node", 0, (int64_t)tree->node_count - 1,
                                     &entry))
        return false;
    if (level > 1 && tree->nodes[entry].level != level - 1)
        return section_fail(tree->section, "node %d is not of level %d", (int)entry, (int)level - 1);
    *decision = level == 1 ? (Decision)entry : tree->nodes[entry].decision;
    return true;
}

static bool read_node(Tree *tree, Span line) {
    int64_t level = 0;
    if (!section_number(tree->section, span_take_word(&line), "a level", 1, tree->neighbors + 1, &level))
        return false;
    Decision by_state[MAX_STATES];
    int state = 0;
    for (; state < tree->states && !span_is_empty(line); state++)
        if (!read_entry(tree, span_take_word(&line), level, &by_state[state])) return false;
    if (state < tree->states || !span_is_empty(line))
        return section_fail(tree->section, "a node has a level and %d entries", (int)tree->states);
    if (draft_bytes(&tree->draft) + tree->node_count * sizeof(TreeNode) > RULE_DIAGRAM_MAX_BYTES)
        return section_fail(tree->section, "the tree is too large: the limit is %d MiB of nodes",
                            RULE_DIAGRAM_MAX_BYTES >> 20);
    Decision decision =
        draft_choice(&tree->draft, tree->questions[level - 1], by_state, (size_t)tree->states);
    if (tree->draft.has_failed ||
        !RESERVE(tree->nodes, tree->node_capacity, tree->node_count + 1, tree->section->error))
        return false;
    tree->nodes[tree->node_count++] = (TreeNode){level, decision};
    return true;
}

static bool read_nodes(Tree *tree) {
    for (Span line; section_next_line(tree->section, &line);)
        if (!read_node(tree, line)) return false;
    if (tree->node_count == 0 || (int64_t)tree->node_count != tree->declared_nodes)
        return section_fail(tree->section, "the tree has %zu nodes, but num_nodes is %d", tree->node_count,
                            (int)tree->declared_nodes);
    return tree->nodes[tree->node_count - 1].level == tree->neighbors + 1 ||
           section_fail(tree->section, "the last node must be the root, of level %d",
                        (int)tree->neighbors + 1);
}

Rule *rule_tree_parse(Section *section, RuleLabel label) {
    Tree tree = {.section = section, .draft.error = section->error};
    Rule *rule = NULL;
    if (read_settings(&tree) && read_nodes(&tree)) {
        label.states = (int)tree.states;
        rule = two_state_finish(&tree.draft, tree.nodes[tree.node_count - 1].decision, &label);
    }
    draft_destroy(&tree.draft);
    memory_free(tree.nodes);
    return rule;
}
