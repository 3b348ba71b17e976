// What libFuzzer, or replay.c, calls with each input. A target aborts when a promise is broken.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

// Small, so that an input that asks for much is refused quickly.
enum { FUZZ_MEMORY_LIMIT = 64 << 20 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size); // NOLINT(readability-identifier-naming)

static inline void require(bool is_kept, const char *promise) {
    if (is_kept) return;
    fprintf(stderr, "broken promise: %s\n", promise);
    abort();
}
