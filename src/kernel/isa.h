// Which instruction set the kernels use: the best that this processor has, capped by CELLUA_ISA.
#pragma once

#include "base/error.h"

// "portable", "avx2", "avx512" or "neon".
const char *isa_name(void);
// Fails if CELLUA_ISA holds something that is not one of those names.
bool isa_check_environment(Error *error);

// For tests: the sets that can run here, by index until NULL, and a switch for kernels made from now on.
const char *isa_available(int index);
void isa_use(const char *name);
