// A @TREE is a decision diagram already, with one cell asked for at each level.
#include "rule/file/rule_file.h"

#include "base/memory.h"
#include "rule/two_state.h"

// By level, from the leaves up. A tree with four neighbours has only the first five.
static const int8_t OFFSETS[9][2] = {{0, 0}, {0, 1},  {1, 0},  {-1, 0}, {0, -1},
                                     {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};

typedef struct NodeLine {
    int64_t level;
    Decision decision;
} NodeLine;

typedef struct TreeReader {
    Section *section;
    int64_t states, neighbors, declared_nodes;
    Draft draft;
    uint32_t questions[9];
    NodeLine *nodes;
    size_t node_count, node_capacity;
} TreeReader;

static bool read_setting(TreeReader *reader, Span line) {
    Section *section = reader->section;
    Span key = span_trim(span_take_until(&line, '=')), value = span_trim(line);
    if (span_equals(key, "num_states"))
        return section_number(section, value, "a number of states", 2, MAX_STATES, &reader->states);
    if (span_equals(key, "num_nodes"))
        return section_number(section, value, "a number of nodes", 1, INT32_MAX - 1, &reader->declared_nodes);
    if (!span_equals(key, "num_neighbors"))
        return section_fail(section, "expected num_states, num_neighbors or num_nodes, not \"%.*s\"",
                            QUOTED(key));
    reader->neighbors = span_equals(value, "4") ? 4 : span_equals(value, "8") ? 8 : 0;
    return reader->neighbors ||
           section_fail(section, "num_neighbors must be 4 or 8, not \"%.*s\"", QUOTED(value));
}

static bool read_settings(TreeReader *reader) {
    while (!reader->states || !reader->neighbors || !reader->declared_nodes) {
        Span line;
        if (!section_next_line(reader->section, &line))
            return section_fail(reader->section,
                                "a @TREE starts with num_states, num_neighbors and num_nodes");
        if (!read_setting(reader, line)) return false;
    }
    for (int i = 0; i <= reader->neighbors; i++)
        reader->questions[i] =
            draft_state_question(&reader->draft, OFFSETS[i][0], OFFSETS[i][1], (int)reader->states);
    return true;
}

static bool read_entry(const TreeReader *reader, Span word, int64_t level, Decision *decision) {
    int64_t entry = 0;
    if (level == 1 ? !section_number(reader->section, word, "a state", 0, reader->states - 1, &entry)
                   : !section_number(reader->section, word, "an earlier node", 0,
                                     (int64_t)reader->node_count - 1, &entry))
        return false;
    if (level > 1 && reader->nodes[entry].level != level - 1)
        return section_fail(reader->section, "node %d is not of level %d", (int)entry, (int)level - 1);
    *decision = level == 1 ? (Decision)entry : reader->nodes[entry].decision;
    return true;
}

static bool read_node(TreeReader *reader, Span line) {
    int64_t level = 0;
    if (!section_number(reader->section, span_take_word(&line), "a level", 1, reader->neighbors + 1, &level))
        return false;
    Decision by_state[MAX_STATES];
    int state = 0;
    for (; state < reader->states && !span_is_empty(line); state++)
        if (!read_entry(reader, span_take_word(&line), level, &by_state[state])) return false;
    if (state < reader->states || !span_is_empty(line))
        return section_fail(reader->section, "a node has a level and %d entries", (int)reader->states);
    if (draft_bytes(&reader->draft) + reader->node_count * sizeof(NodeLine) > RULE_DIAGRAM_MAX_BYTES)
        return section_fail(reader->section, "the tree is too large: the limit is %d MiB of nodes",
                            RULE_DIAGRAM_MAX_BYTES >> 20);
    Decision decision =
        draft_choice(&reader->draft, reader->questions[level - 1], by_state, (size_t)reader->states);
    if (reader->draft.has_failed ||
        !RESERVE(reader->nodes, reader->node_capacity, reader->node_count + 1, reader->section->error))
        return false;
    reader->nodes[reader->node_count++] = (NodeLine){level, decision};
    return true;
}

static bool read_nodes(TreeReader *reader) {
    for (Span line; section_next_line(reader->section, &line);)
        if (!read_node(reader, line)) return false;
    if (reader->node_count == 0 || (int64_t)reader->node_count != reader->declared_nodes)
        return section_fail(reader->section, "the tree has %zu nodes, but num_nodes is %d",
                            reader->node_count, (int)reader->declared_nodes);
    return reader->nodes[reader->node_count - 1].level == reader->neighbors + 1 ||
           section_fail(reader->section, "the last node must be the root, of level %d",
                        (int)reader->neighbors + 1);
}

Rule *rule_tree_parse(Section *section, RuleLabel label) {
    TreeReader reader = {.section = section, .draft.error = section->error};
    Rule *rule = NULL;
    if (read_settings(&reader) && read_nodes(&reader)) {
        label.states = (int)reader.states;
        rule = two_state_finish(&reader.draft, reader.nodes[reader.node_count - 1].decision, &label);
    }
    draft_destroy(&reader.draft);
    memory_free(reader.nodes);
    return rule;
}
