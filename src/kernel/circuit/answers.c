#include "kernel/circuit/answers.h"

#include <stdlib.h>

#include "base/memory.h"

// Past this many bits to add, a stencil is quicker than gates.
enum { MAX_ADDENDS = 40 };

void answers_destroy(Answers *answers) {
    memory_free(answers->by_question);
    memory_free(answers->worths);
}

static bool succeeded(Answers *answers, bool ok) {
    answers->logic->has_failed |= !ok;
    return ok;
}

static int worth_bit_count(const Answers *answers, const Probe *probe) {
    unsigned all = 0;
    for (int state = 0; state < answers->spec->rule->states; state++) all |= probe->worth[state];
    return bit_length(all);
}

// A bit of the cell's own worth.
static Signal worth_here(Answers *answers, const Probe *probe, int bit) {
    int planes = answers->circuit->cell_planes;
    Signal state_bits[MAX_PLANES], values[MAX_STATES];
    for (int plane = 0; plane < planes; plane++)
        state_bits[plane] = logic_input(answers->logic, (uint32_t)plane, 0, 0) ^ answers->spec->inverts_input;
    for (int state = 0; state < 1 << planes; state++)
        values[state] = state < answers->spec->rule->states ? (probe->worth[state] >> bit) & 1U : SIGNAL_ANY;
    return logic_look_up(answers->logic, state_bits, planes, values);
}

// A plane from which neighbours can read that signal, so that each cell works it out once.
static PlaneBit plane_of(Answers *answers, Signal signal) {
    Logic *logic = answers->logic;
    if (signal > SIGNAL_TRUE && !logic->nodes[signal / 2].table)
        return (PlaneBit){logic->nodes[signal / 2].plane, signal & 1};
    size_t index = 0;
    while (index < answers->worth_count && answers->worths[index].signal != (signal & ~1U)) index++;
    if (index == answers->worth_count) {
        if (!succeeded(answers, RESERVE(answers->worths, answers->worth_capacity, index + 1, logic->error)))
            return (PlaneBit){0};
        answers->worths[answers->worth_count++] =
            (ProgramOutput){signal & ~1U, answers->circuit->plane_count++};
    }
    return (PlaneBit){answers->worths[index].plane, signal & 1};
}

static Signal moved(Answers *answers, Signal here, const Tap *tap) {
    if (here <= SIGNAL_TRUE || (tap->dx == 0 && tap->dy == 0)) return here;
    PlaneBit source = plane_of(answers, here);
    return logic_input(answers->logic, source.plane, tap->dx, tap->dy) ^ source.inverts;
}

// Bits to be added, by place value. Each column is a queue, which its adders' sums rejoin.
typedef struct Columns {
    Signal bits[MAX_ANSWER_BITS + 1][3 * MAX_ADDENDS];
    int count[MAX_ANSWER_BITS + 1];
} Columns;

static void add_up(Logic *logic, Columns *columns, Answer *answer) {
    for (int place = 0; place < answer->bit_count; place++) {
        Signal *bits = columns->bits[place];
        int *count = &columns->count[place], next = 0;
        while (*count - next > 1) {
            Signal a = bits[next++], b = bits[next++], c = next < *count ? bits[next++] : SIGNAL_FALSE;
            bits[(*count)++] = logic_gate(logic, TABLE_XOR, a, b, c);
            columns->bits[place + 1][columns->count[place + 1]++] =
                logic_gate(logic, TABLE_MAJORITY, a, b, c);
        }
        answer->bits[place] = next < *count ? bits[next] : SIGNAL_FALSE;
    }
}

// False if the sum is too large for gates.
static bool sum_by_gates(Answers *answers, const Probe *probe, Answer *answer) {
    int worth_bits = worth_bit_count(answers, probe);
    int64_t addends = 0, most = 0;
    for (size_t index = 0; index < probe->tap_count && addends <= MAX_ADDENDS; index++) {
        addends += (int64_t)worth_bits * __builtin_popcount((unsigned)abs(probe->taps[index].weight));
        most += abs(probe->taps[index].weight) * (int64_t)low_bits(worth_bits);
    }
    if (probe->kind != QUESTION_SUM || addends > MAX_ADDENDS || most >> MAX_ANSWER_BITS) return false;

    Columns columns = {0};
    answer->base = probe->constant;
    answer->bit_count = bit_length((uint64_t)most);
    for (int bit = 0; bit < worth_bits; bit++) {
        Signal here = worth_here(answers, probe, bit);
        for (size_t index = 0; index < probe->tap_count; index++) {
            const Tap *tap = &probe->taps[index];
            Signal addend = moved(answers, here, tap) ^ (tap->weight < 0); // -x is (not x) - 1
            int size = abs(tap->weight) << bit;
            if (tap->weight < 0) answer->base -= size;
            for (int place = 0; size >> place; place++)
                if (size >> place & 1) columns.bits[place][columns.count[place]++] = addend;
        }
    }
    add_up(answers->logic, &columns, answer);
    return true;
}

static bool is_ring(const Probe *probe) {
    if (probe->kind != QUESTION_SUM || probe->tap_count != 8) return false;
    for (const Tap *tap = probe->taps; tap < probe->taps + 8; tap++)
        if (tap->weight != 1 || max64(abs(tap->dx), abs(tap->dy)) != 1) return false;
    return true;
}

// False for any other sum.
static bool sum_as_ring(Answers *answers, const Probe *probe, Answer *answer) {
    Circuit *circuit = answers->circuit;
    if (!is_ring(probe) || worth_bit_count(answers, probe) != 1 || circuit->ring_count == MOST_RING_COUNTS)
        return false;
    PlaneBit source = plane_of(answers, worth_here(answers, probe, 0));
    RingCount ring = {source.plane, circuit->plane_count};
    circuit->rings[circuit->ring_count++] = ring;
    circuit->plane_count += RING_COUNT_BITS;
    // Of a plane that is inverted, n are set where 8 - n count, and that is 15 - n less 7.
    answer->base = probe->constant - (source.inverts ? 7 : 0);
    answer->bit_count = RING_COUNT_BITS;
    for (uint32_t bit = 0; bit < RING_COUNT_BITS; bit++)
        answer->bits[bit] = logic_input(answers->logic, ring.first_plane + bit, 0, 0) ^ source.inverts;
    return true;
}

static bool add_stencil(Answers *answers, const Probe *probe, bool mirrors) {
    Circuit *circuit = answers->circuit;
    Error *error = answers->logic->error;
    if (!RESERVE(circuit->stencils, answers->stencil_capacity, circuit->stencil_count + 1, error))
        return false;
    Stencil *stencil = &circuit->stencils[circuit->stencil_count++];
    if (!stencil_plan(stencil, probe, circuit->range, mirrors, error)) return false;
    stencil->worth_bits = worth_bit_count(answers, probe);
    for (int bit = 0; bit < stencil->worth_bits; bit++)
        stencil->worth[bit] = plane_of(answers, worth_here(answers, probe, bit));
    return true;
}

const Answer *answers_get(Answers *answers, size_t question) {
    if (!answers->by_question)
        answers->by_question =
            memory_new(answers->spec->rule->diagram.question_count, sizeof(Answer), answers->logic->error);
    if (!succeeded(answers, answers->by_question)) return NULL;
    const Probe *probe = &answers->spec->probes[question];
    Answer *answer = &answers->by_question[question];
    if (!answer->is_ready) {
        answer->is_ready = true;
        answer->has_bits = sum_as_ring(answers, probe, answer) || sum_by_gates(answers, probe, answer);
        answer->stencil = answers->circuit->stencil_count;
        if (!answer->has_bits && probe->kind != QUESTION_DRAW)
            succeeded(answers, add_stencil(answers, probe, false) &&
                                   (probe->kind == QUESTION_SUM || add_stencil(answers, probe, true)));
    }
    return answers->logic->has_failed ? NULL : answer;
}

static Signal cut_signal(Answers *answers, Cut **cuts, size_t *count, size_t *capacity, uint32_t value) {
    size_t index = 0;
    while (index < *count && (*cuts)[index].value != value) index++;
    if (index == *count) {
        if (!succeeded(answers, RESERVE(*cuts, *capacity, index + 1, answers->logic->error)))
            return SIGNAL_FALSE;
        (*cuts)[(*count)++] = (Cut){value, answers->circuit->plane_count++};
    }
    return logic_input(answers->logic, (*cuts)[index].plane, 0, 0);
}

static Signal stencil_above(Answers *answers, size_t index, uint32_t value) {
    Stencil *stencil = &answers->circuit->stencils[index];
    return cut_signal(answers, &stencil->cuts, &stencil->cut_count, &stencil->cut_capacity, value);
}

Signal answers_above(Answers *answers, size_t question, int64_t value) {
    const Probe *probe = &answers->spec->probes[question];
    Circuit *circuit = answers->circuit;
    if (value < probe->lowest) return SIGNAL_TRUE;
    if (value >= probe->highest) return SIGNAL_FALSE;
    uint32_t cut = (uint32_t)(value - probe->lowest);
    if (probe->kind == QUESTION_DRAW)
        return cut_signal(answers, &circuit->draw_cuts, &circuit->draw_cut_count, &answers->draw_cut_capacity,
                          cut);

    size_t stencil = answers->by_question[question].stencil;
    Signal plain = stencil_above(answers, stencil, cut);
    if (probe->kind == QUESTION_SUM) return plain;
    if (circuit->parity_plane == NO_PLANE) circuit->parity_plane = circuit->plane_count++;
    Signal mirrored = stencil_above(answers, stencil + 1, cut);
    return logic_select(answers->logic, logic_input(answers->logic, circuit->parity_plane, 0, 0), mirrored,
                        plain);
}
