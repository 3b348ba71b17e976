// From a diagram to a circuit: each node becomes, for each bit of the next state, a choice among its
// branches.
#include "base/memory.h"
#include "kernel/circuit/answers.h"

// Most gates that are built end up merged into later ones.
enum { BUILT_PER_KEPT_GATE = 8 };

typedef struct Compiler {
    const Diagram *diagram;
    Logic logic;
    Answers answers;
    Signal (*of_node)[MAX_PLANES];
} Compiler;

static Signal bit_of(const Compiler *compiler, Decision decision, int plane) {
    return decision_is_state(decision) ? (decision >> plane) & 1
                                       : compiler->of_node[decision - MAX_STATES][plane];
}

static Signal choose_by_bits(Compiler *compiler, const DiagramNode *node, const Answer *answer, int plane) {
    const Probe *probe = &compiler->answers.spec->probes[node->question];
    const Branch *branch = &compiler->diagram->branches[node->first_branch];
    Signal values[1 << MAX_ANSWER_BITS];
    for (int number = 0; number < 1 << answer->bit_count; number++) {
        int64_t value = answer->base + number;
        while (value > branch->up_to) branch++;
        values[number] = value < probe->lowest || value > probe->highest
                             ? SIGNAL_ANY
                             : bit_of(compiler, branch->next, plane);
    }
    return logic_look_up(&compiler->logic, answer->bits, answer->bit_count, values);
}

static Signal choose_by_cuts(Compiler *compiler, const DiagramNode *node, int plane) {
    const Branch *branches = &compiler->diagram->branches[node->first_branch];
    Signal chosen = bit_of(compiler, branches[0].next, plane);
    for (uint32_t index = 1; index < node->branch_count; index++) {
        Signal next = bit_of(compiler, branches[index].next, plane);
        if (next == bit_of(compiler, branches[index - 1].next, plane)) continue;
        chosen = logic_select(&compiler->logic,
                              answers_above(&compiler->answers, node->question, branches[index - 1].up_to),
                              next, chosen);
    }
    return chosen;
}

// False if it failed or grew too large.
static bool build_logic(Compiler *compiler, int planes, size_t most_gates) {
    for (size_t index = 0; index < compiler->diagram->node_count; index++) {
        const DiagramNode *node = &compiler->diagram->nodes[index];
        const Answer *answer = answers_get(&compiler->answers, node->question);
        if (!answer || compiler->logic.node_count > BUILT_PER_KEPT_GATE * most_gates) return false;
        for (int plane = 0; plane < planes; plane++)
            compiler->of_node[index][plane] = answer->has_bits ? choose_by_bits(compiler, node, answer, plane)
                                                               : choose_by_cuts(compiler, node, plane);
    }
    return !compiler->logic.has_failed;
}

static bool build_programs(Compiler *compiler, Circuit *circuit, bool inverts_output, Error *error) {
    ProgramOutput outputs[MAX_PLANES];
    for (int plane = 0; plane < circuit->cell_planes; plane++)
        outputs[plane] = (ProgramOutput){bit_of(compiler, compiler->diagram->root, plane) ^ inverts_output,
                                         (uint32_t)(circuit->cell_planes + plane)};
    return program_build(&circuit->worths, &compiler->logic, compiler->answers.worths,
                         compiler->answers.worth_count, error) &&
           program_build(&circuit->main, &compiler->logic, outputs, (size_t)circuit->cell_planes, error);
}

bool circuit_compile(const CircuitSpec *spec, Circuit **result, Error *error) {
    *result = NULL;
    const Diagram *diagram = &spec->rule->diagram;
    if (diagram->node_count > spec->most_gates) return true;
    Circuit *circuit = memory_new(1, sizeof *circuit, error);
    if (!circuit) return false;
    int planes = planes_for_states(spec->rule->states);
    *circuit = (Circuit){.cell_planes = planes,
                         .plane_count = 2 * (uint32_t)planes,
                         .range = spec->rule->range,
                         .seed = spec->seed};

    Compiler compiler = {.diagram = diagram, .logic = {.error = error}};
    compiler.answers = (Answers){.spec = spec, .circuit = circuit, .logic = &compiler.logic};
    compiler.of_node = memory_new(diagram->node_count, sizeof *compiler.of_node, error);
    bool is_built = compiler.of_node && build_logic(&compiler, planes, spec->most_gates);
    bool ok = is_built ? build_programs(&compiler, circuit, spec->inverts_output, error)
                       : compiler.of_node && !compiler.logic.has_failed;
    if (ok && is_built && circuit->main.gate_count <= spec->most_gates)
        *result = circuit;
    else
        circuit_destroy(circuit);

    memory_free(compiler.of_node);
    answers_destroy(&compiler.answers);
    logic_destroy(&compiler.logic);
    return ok;
}
