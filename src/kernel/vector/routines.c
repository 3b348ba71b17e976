#include "kernel/vector/declarations.h"

#define QUOTE_EXPANDED(name) QUOTE(name)
#define QUOTE(name) #name

const Routines FOR_ISA(ROUTINES) = {
    .name = QUOTE_EXPANDED(ISA),
    .step_life_patch = FOR_ISA(step_life_patch),
    .step_life_window = FOR_ISA(step_life_window),
    .run_program = FOR_ISA(run_program),
    .count_ring = FOR_ISA(count_ring),
    .apply_stencil = FOR_ISA(apply_stencil),
    .compare_draws = FOR_ISA(compare_draws),
    .bulk = {FOR_ISA(count_live), FOR_ISA(hash_cells), FOR_ISA(gather_window), FOR_ISA(scatter_window)},
};
