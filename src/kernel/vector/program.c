// Interprets a circuit. Each instruction works on a strip of vectors, which spreads the cost of dispatch.
#include "kernel/vector/adders.h"

// Gates work on whole groups, whose loop the compiler unrolls. What lies past the last word is junk.
enum { GROUP = 4 * LANES };
_Static_assert(2 * GROUP <= PATCH_SLACK_WORDS, "a group may start a few words past a plane's rows");

#define GATE(table)                                                                               \
    case (table) / 2:                                                                             \
        do {                                                                                      \
            for (size_t i = at; i < at + GROUP; i += LANES)                                       \
                vector_store(out + i, VECTOR_LOGIC(table, vector_load(a + i), vector_load(b + i), \
                                                   vector_load(c + i)));                          \
        } while ((at += GROUP) < count);                                                          \
        break;
#define GATES_4(first) GATE(first) GATE((first) + 2) GATE((first) + 4) GATE((first) + 6)
#define GATES_16(first) GATES_4(first) GATES_4((first) + 8) GATES_4((first) + 16) GATES_4((first) + 24)
#define GATES_64(first) GATES_16(first) GATES_16((first) + 32) GATES_16((first) + 64) GATES_16((first) + 96)

// Only even tables occur: see logic.h.
// NOLINTNEXTLINE(readability-function-size): a case for each of them
static void run_gates(const Program *program, const uint64_t **values, uint64_t *slots, size_t count) {
    for (const Instruction *gate = program->gates, *end = gate + program->gate_count; gate < end; gate++) {
        const uint64_t *a = values[gate->in[0]], *b = values[gate->in[1]], *c = values[gate->in[2]];
        uint64_t *out = slots + (size_t)gate->out * STRIP_WORDS;
        values[gate->out] = out;
        size_t at = 0;
        switch (gate->table / 2) {
            GATES_64(0)
            GATES_64(128)
        default: __builtin_unreachable();
        }
    }
}

// Words that need no shift are used where they lie.
static const uint64_t *fetch(uint64_t *slot, const uint64_t *words, int dx, size_t count) {
    words += dx >> 6;
    int shift = dx & 63;
    if (shift == 0) return words;
    for (size_t i = 0; i < count; i += LANES)
        vector_store(slot + i, vector_load(words + i) >> shift | vector_load(words + i + 1) << (64 - shift));
    return slot;
}

static void deliver(uint64_t *words, const uint64_t *value, bool inverts, size_t count) {
    uint64_t flip = inverts ? UINT64_MAX : 0;
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) vector_store(words + i, vector_load(value + i) ^ flip);
    for (; i < count; i++) words[i] = value[i] ^ flip;
}

void FOR_ISA(run_program)(const Program *program, const ProgramFrame *frame) {
    uint64_t *slots = frame->slots;
    const uint64_t **values = frame->values;
    values[0] = slots;
    for (ptrdiff_t at = frame->first; at < frame->end; at += STRIP_WORDS) {
        size_t count = (size_t)min64(STRIP_WORDS, frame->end - at);
        for (const Fetch *input = program->fetches, *end = input + program->fetch_count; input < end; input++)
            values[input->slot] = fetch(
                slots + (size_t)input->slot * STRIP_WORDS,
                frame->planes[input->plane] + at + input->dy * (ptrdiff_t)frame->stride, input->dx, count);
        run_gates(program, values, slots, count);
        for (const Delivery *output = program->deliveries, *end = output + program->delivery_count;
             output < end; output++)
            deliver(frame->planes[output->plane] + at, values[output->slot], output->inverts, count);
    }
}

void FOR_ISA(count_ring)(const uint64_t *cells, size_t stride, size_t words,
                         uint64_t *const bits[RING_COUNT_BITS]) {
    uint64_t *ones = bits[0], *twos = bits[1], *fours = bits[2], *eights = bits[3];
    for (size_t at = 0; at < words; at += LANES) {
        Count count = count_of(line_at(cells + at - stride, false).all, line_at(cells + at, false).ends,
                               line_at(cells + at + stride, false).all);
        vector_store(ones + at, count.ones);
        vector_store(twos + at, count.twos);
        vector_store(fours + at, count.fours);
        vector_store(eights + at, count.eights);
    }
}
