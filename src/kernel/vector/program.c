// Interprets a circuit. Each instruction works on a strip of vectors, which spreads the cost of dispatch.
#include "kernel/vector/declarations.h"

// Gates work on whole groups, whose loop the compiler unrolls. What lies past the last word is junk.
enum { STRIP_VECTORS = STRIP_WORDS / LANES, GROUP = 4 };

#define GATE(table)                                                                                  \
    case (table) / 2:                                                                                \
        do {                                                                                         \
            for (size_t i = at; i < at + GROUP; i++) out[i] = VECTOR_LOGIC(table, a[i], b[i], c[i]); \
        } while ((at += GROUP) < vectors);                                                           \
        break;
#define GATES_4(first) GATE(first) GATE((first) + 2) GATE((first) + 4) GATE((first) + 6)
#define GATES_16(first) GATES_4(first) GATES_4((first) + 8) GATES_4((first) + 16) GATES_4((first) + 24)
#define GATES_64(first) GATES_16(first) GATES_16((first) + 32) GATES_16((first) + 64) GATES_16((first) + 96)

// Only even tables occur: see logic.h.
static void run_gates(const Instruction *gate, const Instruction *end, Vector *slots, size_t vectors) {
    for (; gate < end; gate++) {
        Vector *out = slots + (size_t)gate->out * STRIP_VECTORS;
        const Vector *a = slots + (size_t)gate->in[0] * STRIP_VECTORS;
        const Vector *b = slots + (size_t)gate->in[1] * STRIP_VECTORS;
        const Vector *c = slots + (size_t)gate->in[2] * STRIP_VECTORS;
        size_t at = 0;
        switch (gate->table / 2) {
            GATES_64(0)
            GATES_64(128)
        default: __builtin_unreachable();
        }
    }
}

static void fetch(Vector *slot, const uint64_t *words, int dx, size_t vectors) {
    words += floor_div(dx, 64);
    int shift = dx & 63;
    if (shift == 0) {
        for (size_t i = 0; i < vectors; i++, words += LANES) slot[i] = vector_load(words);
    } else {
        for (size_t i = 0; i < vectors; i++, words += LANES)
            slot[i] = vector_load(words) >> shift | vector_load(words + 1) << (64 - shift);
    }
}

static void deliver(uint64_t *words, const Vector *slot, bool inverts, size_t count) {
    uint64_t flip = inverts ? UINT64_MAX : 0, last[LANES];
    for (; count >= LANES; count -= LANES, words += LANES) vector_store(words, *slot++ ^ flip);
    if (count == 0) return;
    vector_store(last, *slot ^ flip);
    for (size_t lane = 0; lane < count; lane++) words[lane] = last[lane];
}

void FOR_ISA(run_program)(const Program *program, const ProgramFrame *frame) {
    Vector *slots = frame->slots;
    for (ptrdiff_t at = frame->first; at < frame->end; at += STRIP_WORDS) {
        size_t count = (size_t)min64(STRIP_WORDS, frame->end - at), vectors = (count + LANES - 1) / LANES;
        for (const Fetch *input = program->fetches; input < program->fetches + program->fetch_count; input++)
            fetch(slots + (size_t)input->slot * STRIP_VECTORS,
                  frame->planes[input->plane] + at + input->dy * (ptrdiff_t)frame->stride, input->dx,
                  vectors);
        run_gates(program->gates, program->gates + program->gate_count, slots, vectors);
        for (const Delivery *output = program->deliveries;
             output < program->deliveries + program->delivery_count; output++)
            deliver(frame->planes[output->plane] + at, slots + (size_t)output->slot * STRIP_VECTORS,
                    output->inverts, count);
    }
}
