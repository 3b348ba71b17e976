#include "kernel/circuit/program.h"

#include "base/memory.h"

// Slots are reused as soon as they can be, so that a program's strips stay in the fastest cache.
typedef struct Layout {
    uint32_t *uses, *slot; // by node
    uint32_t *free_slots;
    size_t free_count;
} Layout;

static void count_uses(Program *program, const Logic *logic, uint32_t *uses) {
    for (size_t number = logic->node_count; number-- > 1;) {
        const LogicNode *node = &logic->nodes[number];
        if (!uses[number]) continue;
        ++*(node->table ? &program->gate_count : &program->fetch_count);
        for (int place = 0; node->table && place < 3; place++) uses[node->in[place]]++;
    }
}

static void lay_out(Program *program, const Logic *logic, Layout *layout) {
    Fetch *fetch = program->fetches;
    Instruction *gate = program->gates;
    for (size_t number = 1; number < logic->node_count; number++) {
        const LogicNode *node = &logic->nodes[number];
        if (!layout->uses[number] || node->table) continue;
        layout->slot[number] = (uint32_t)program->slot_count++;
        *fetch++ = (Fetch){layout->slot[number], node->plane, node->dx, node->dy};
    }
    for (size_t number = 1; number < logic->node_count; number++) {
        const LogicNode *node = &logic->nodes[number];
        if (!layout->uses[number] || !node->table) continue;
        for (int place = 0; place < 3; place++) {
            uint32_t input = node->in[place];
            gate->in[place] = layout->slot[input];
            if (input && --layout->uses[input] == 0)
                layout->free_slots[layout->free_count++] = layout->slot[input];
        }
        gate->table = node->table;
        gate->out =
            layout->free_count ? layout->free_slots[--layout->free_count] : (uint32_t)program->slot_count++;
        layout->slot[number] = gate++->out;
    }
}

bool program_build(Program *program, const Logic *logic, const ProgramOutput *outputs, size_t output_count,
                   Error *error) {
    *program = (Program){.delivery_count = output_count, .slot_count = 1};
    size_t nodes = logic->node_count + 1;
    uint32_t *numbers = memory_new(nodes, 3 * sizeof *numbers, error);
    if (!numbers) return false;
    Layout layout = {numbers, numbers + nodes, numbers + 2 * nodes, 0};
    for (size_t index = 0; index < output_count; index++) layout.uses[outputs[index].signal / 2]++;
    count_uses(program, logic, layout.uses);

    program->fetches = memory_new(program->fetch_count, sizeof(Fetch), error);
    program->gates = program->fetches ? memory_new(program->gate_count, sizeof(Instruction), error) : NULL;
    program->deliveries = program->gates ? memory_new(output_count, sizeof(Delivery), error) : NULL;
    if (program->deliveries) {
        lay_out(program, logic, &layout);
        for (size_t index = 0; index < output_count; index++)
            program->deliveries[index] = (Delivery){layout.slot[outputs[index].signal / 2],
                                                    outputs[index].plane, outputs[index].signal & 1};
    }
    memory_free(numbers);
    return program->deliveries != NULL;
}

void program_destroy(Program *program) {
    memory_free(program->fetches);
    memory_free(program->gates);
    memory_free(program->deliveries);
    *program = (Program){0};
}
