// The inner loops, which kernel/vector defines once for each instruction set.
#pragma once

#include "kernel/bulk.h"
#include "kernel/circuit/program.h"
#include "kernel/circuit/stencil.h"
#include "kernel/draw.h"
#include "kernel/life_like.h"

typedef void StepLifePatch(const LifeTerms *terms, const Patch *patch);
// Uses terms[0] and terms[1] in turn.
typedef void StepLifeWindow(const LifeTerms *const terms[2], uint64_t rows[WINDOW_SIDE], int height,
                            int generations);
typedef void RunProgram(const Program *program, const ProgramFrame *frame);
// How many of its eight neighbours are set, for each bit of `words` words. It may write a vector too many.
enum { RING_COUNT_BITS = 4 };
typedef void CountRing(const uint64_t *cells, size_t stride, size_t words,
                       uint64_t *const bits[RING_COUNT_BITS]);
typedef void ApplyStencil(const Stencil *stencil, const StencilFrame *frame);
// For each cut, a row of bits in its plane: whether the cell's draw is above it.
typedef void CompareDraws(uint64_t row_key, int64_t x, size_t words, const Cut *cuts, size_t cut_count,
                          uint64_t *const *planes, size_t offset);

typedef struct Routines {
    const char *name;
    StepLifePatch *step_life_patch;
    StepLifeWindow *step_life_window;
    RunProgram *run_program;
    CountRing *count_ring;
    ApplyStencil *apply_stencil;
    CompareDraws *compare_draws;
    Bulk bulk;
} Routines;

const Routines *isa_routines(void);
