// Wide sums, in the narrowest integers that hold them.
#include "kernel/vector/declarations.h"

#define LANE_BITS 8
#include "kernel/vector/stencil_template.h"
#define LANE_BITS 16
#include "kernel/vector/stencil_template.h"
#define LANE_BITS 32
#include "kernel/vector/stencil_template.h"

void FOR_ISA(apply_stencil)(const Stencil *stencil, const StencilFrame *frame) {
    if (stencil->lane_size == 1)
        apply_8(stencil, frame);
    else if (stencil->lane_size == 2)
        apply_16(stencil, frame);
    else
        apply_32(stencil, frame);
}
