// Interprets a circuit. Each instruction works on a strip of vectors, which spreads the cost of dispatch.
#include "kernel/vector/adders.h"

// Gates work on whole groups, whose loop the compiler unrolls. What lies past the last word is junk.
enum { GROUP = 4 * LANES };
_Static_assert(2 * GROUP <= PATCH_SLACK_WORDS, "a group may start a few words past a plane's rows");

typedef void Gate(uint64_t *out, const uint64_t *a, const uint64_t *b, const uint64_t *c, size_t count);

#define DEFINE_GATE(table)                                                                           \
    static void gate_##table(uint64_t *out, const uint64_t *a, const uint64_t *b, const uint64_t *c, \
                             size_t count) {                                                         \
        size_t at = 0;                                                                               \
        do {                                                                                         \
            for (size_t i = at; i < at + GROUP; i += LANES)                                          \
                vector_store(out + i, VECTOR_LOGIC(table, vector_load(a + i), vector_load(b + i),    \
                                                   vector_load(c + i)));                             \
        } while ((at += GROUP) < count);                                                             \
    }
#define NAME_GATE(table) gate_##table,

// Only even tables occur: see logic.h.
// clang-format off
#define EIGHT_TABLES(each, high) \
    each(high##0) each(high##2) each(high##4) each(high##6) each(high##8) each(high##a) each(high##c) each(high##e)
#define ALL_TABLES(each) \
    EIGHT_TABLES(each, 0x0) EIGHT_TABLES(each, 0x1) EIGHT_TABLES(each, 0x2) EIGHT_TABLES(each, 0x3) \
    EIGHT_TABLES(each, 0x4) EIGHT_TABLES(each, 0x5) EIGHT_TABLES(each, 0x6) EIGHT_TABLES(each, 0x7) \
    EIGHT_TABLES(each, 0x8) EIGHT_TABLES(each, 0x9) EIGHT_TABLES(each, 0xa) EIGHT_TABLES(each, 0xb) \
    EIGHT_TABLES(each, 0xc) EIGHT_TABLES(each, 0xd) EIGHT_TABLES(each, 0xe) EIGHT_TABLES(each, 0xf)
// clang-format on

ALL_TABLES(DEFINE_GATE)
static Gate *const GATES[] = {ALL_TABLES(NAME_GATE)};

static void run_gates(const Program *program, const uint64_t **values, uint64_t *slots, size_t count) {
    for (size_t index = 0; index < program->gate_count; index++) {
        const Instruction *gate = &program->gates[index];
        uint64_t *out = slots + (size_t)gate->out * STRIP_WORDS;
        GATES[gate->table / 2](out, values[gate->in[0]], values[gate->in[1]], values[gate->in[2]], count);
        values[gate->out] = out;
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
