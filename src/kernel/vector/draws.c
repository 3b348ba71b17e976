#include "kernel/vector/declarations.h"

void FOR_ISA(compare_draws)(uint64_t row_key, int64_t x, size_t words, const Cut *cuts, size_t cut_count,
                            uint64_t *const *planes, size_t offset) {
    for (size_t word = 0; word < words; word++, x += 64) {
        uint32_t draws[64];
        if ((x ^ (x + 63)) >> 32) {
            for (int cell = 0; cell < 64; cell++) draws[cell] = draw_at(row_key, x + cell);
        } else {
            uint64_t key = draw_span_key(row_key, x);
            for (uint32_t cell = 0; cell < 64; cell++) draws[cell] = draw_in_span(key, (uint32_t)x + cell);
        }
        for (const Cut *cut = cuts; cut < cuts + cut_count; cut++) {
            uint8_t is_above[64];
            for (int cell = 0; cell < 64; cell++) is_above[cell] = draws[cell] > cut->value ? UINT8_MAX : 0;
            planes[cut->plane][offset + word] = word_from_bytes(is_above);
        }
    }
}
