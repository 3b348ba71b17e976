// This instruction set's version of each routine.
#pragma once

#include "kernel/routines.h"
#include "kernel/vector/vector.h"

StepLifePatch FOR_ISA(step_life_patch);
StepLifeWindow FOR_ISA(step_life_window);
CountRing FOR_ISA(count_ring);
RunProgram FOR_ISA(run_program);
ApplyStencil FOR_ISA(apply_stencil);
CompareDraws FOR_ISA(compare_draws);
CountLive FOR_ISA(count_live);
HashCells FOR_ISA(hash_cells);
GatherWindow FOR_ISA(gather_window);
ScatterWindow FOR_ISA(scatter_window);
