#include "kernel/circuit/logic.h"

#include <string.h>

#include "base/memory.h"
#include "base/random.h"

// The tables of a gate's first, second and third input.
static const unsigned INPUT_TABLES[3] = {0xf0, 0xcc, 0xaa};

void logic_destroy(Logic *logic) {
    memory_free(logic->nodes);
    memory_free(logic->index);
}

static uint32_t *find_place(const Logic *logic, const LogicNode *node) {
    uint64_t hash = random_at(random_mix((uint64_t)node->table << 32 | node->in[0]),
                              (uint64_t)node->in[1] << 32 | node->in[2]);
    for (;; hash++) {
        uint32_t *place = &logic->index[hash & (logic->index_size - 1)];
        if (!*place || memcmp(&logic->nodes[*place], node, sizeof *node) == 0) return place;
    }
}

static bool make_room(Logic *logic) {
    if (!RESERVE(logic->nodes, logic->node_capacity, logic->node_count + 2, logic->error)) return false;
    if (logic->node_count == 0) logic->nodes[logic->node_count++] = (LogicNode){0};
    if (2 * logic->node_count < logic->index_size) return true;
    size_t size = logic->index_size ? 2 * logic->index_size : 256;
    uint32_t *index = memory_new(size, sizeof *index, logic->error);
    if (!index) return false;
    memory_free(logic->index);
    logic->index = index;
    logic->index_size = size;
    for (uint32_t number = 1; number < logic->node_count; number++)
        *find_place(logic, &logic->nodes[number]) = number;
    return true;
}

static Signal intern(Logic *logic, LogicNode node) {
    logic->has_failed = logic->has_failed || !make_room(logic);
    if (logic->has_failed) return SIGNAL_FALSE;
    uint32_t *place = find_place(logic, &node);
    if (!*place) {
        *place = (uint32_t)logic->node_count++;
        logic->nodes[*place] = node;
    }
    return 2 * *place;
}

Signal logic_input(Logic *logic, uint32_t plane, int dx, int dy) {
    return intern(logic, (LogicNode){.plane = plane, .dx = dx, .dy = dy});
}

// The table of a gate whose inputs have the tables a, b and c.
static unsigned compose(unsigned table, const unsigned inputs[3]) {
    unsigned result = 0;
    for (int row = 0; row < 8; row++) {
        unsigned at = (inputs[0] >> row & 1) << 2 | (inputs[1] >> row & 1) << 1 | (inputs[2] >> row & 1);
        result |= (table >> at & 1) << row;
    }
    return result;
}

// Adds a node to a support of up to three, kept in falling order with zeros last. False if it is full.
static bool support_add(uint32_t support[3], uint32_t node) {
    if (node == 0 || node == support[0] || node == support[1] || node == support[2]) return true;
    if (support[2]) return false;
    int at = 2;
    for (; at > 0 && support[at - 1] < node; at--) support[at] = support[at - 1];
    support[at] = node;
    return true;
}

// The table of a node that is in the support, or is a gate on nodes that are.
static unsigned table_on(const Logic *logic, const uint32_t support[3], uint32_t node) {
    if (node == 0) return 0;
    for (int place = 0; place < 3; place++)
        if (support[place] == node) return INPUT_TABLES[place];
    const LogicNode *gate = &logic->nodes[node];
    unsigned inputs[3];
    for (int place = 0; place < 3; place++) inputs[place] = table_on(logic, support, gate->in[place]);
    return compose(gate->table, inputs);
}

// The support that looks through those operands whose bit is set in `opened`, if it is small enough.
static bool find_support(const Logic *logic, const Signal operands[3], unsigned opened, uint32_t support[3]) {
    memset(support, 0, 3 * sizeof *support);
    for (int place = 0; place < 3; place++) {
        uint32_t node = operands[place] / 2;
        bool opens = (opened >> place & 1) && node && logic->nodes[node].table;
        for (int input = 0; input < (opens ? 3 : 1); input++)
            if (!support_add(support, opens ? logic->nodes[node].in[input] : node)) return false;
    }
    return true;
}

static bool depends_on(unsigned table, int place) {
    return ((table ^ table >> (4 >> place)) & ~INPUT_TABLES[place] & 0xff) != 0;
}

Signal logic_gate(Logic *logic, unsigned table, Signal a, Signal b, Signal c) {
    static const unsigned MOST_OPENED_FIRST[] = {7, 6, 5, 3, 4, 2, 1, 0};
    if (logic->has_failed) return SIGNAL_FALSE;
    const Signal operands[3] = {a, b, c};
    uint32_t support[3];
    for (const unsigned *opened = MOST_OPENED_FIRST; !find_support(logic, operands, *opened, support);)
        opened++;

    unsigned inputs[3];
    for (int place = 0; place < 3; place++)
        inputs[place] = table_on(logic, support, operands[place] / 2) ^ (operands[place] & 1 ? 0xff : 0);
    table = compose(table, inputs);
    Signal inverted = table & 1;
    if (inverted) table ^= 0xff;

    LogicNode gate = {0};
    int used = 0;
    for (int place = 0; place < 3; place++) {
        inputs[place] = depends_on(table, place) ? INPUT_TABLES[used] : 0;
        if (inputs[place]) gate.in[used++] = support[place];
    }
    gate.table = compose(table, inputs);
    return (used < 2 ? 2 * gate.in[0] : intern(logic, gate)) ^ inverted;
}

Signal logic_select(Logic *logic, Signal condition, Signal if_true, Signal if_false) {
    if (if_true == SIGNAL_ANY || if_true == if_false) return if_false;
    if (if_false == SIGNAL_ANY) return if_true;
    return logic_gate(logic, TABLE_SELECT, condition, if_true, if_false);
}

Signal logic_look_up(Logic *logic, const Signal *bits, int bit_count, Signal *values) {
    for (int bit = 0; bit < bit_count; bit++)
        for (size_t at = 0; at < (size_t)1 << (bit_count - bit - 1); at++)
            values[at] = logic_select(logic, bits[bit], values[2 * at + 1], values[2 * at]);
    return values[0];
}
