#include "kernel/isa.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "kernel/routines.h"

extern const Routines ROUTINES_portable, ROUTINES_neon, ROUTINES_avx2, ROUTINES_avx512;

// From least to most able.
static const char *const NAMES[] = {"portable", "neon", "avx2", "avx512"};

static _Atomic(const Routines *) chosen;

static const Routines *available(int index) {
    if (index == 0) return &ROUTINES_portable;
#if defined(__x86_64__)
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    bool has_avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl");
    if (index == 1 && has_avx2) return &ROUTINES_avx2;
    if (index == 2 && has_avx2 && has_avx512) return &ROUTINES_avx512;
#elif defined(__aarch64__)
    if (index == 1) return &ROUTINES_neon;
#endif
    return NULL;
}

// Past every known name for any other, or none.
static size_t rank_of(const char *name) {
    size_t rank = 0;
    while (rank < COUNT_OF(NAMES) && !(name && strcmp(name, NAMES[rank]) == 0)) rank++;
    return rank;
}

void isa_use(const char *name) {
    int best = 0;
    while (available(best + 1) && rank_of(available(best + 1)->name) <= rank_of(name)) best++;
    chosen = available(best);
}

const Routines *isa_routines(void) {
    if (!chosen) isa_use(getenv("CELLUA_ISA"));
    return chosen;
}

const char *isa_name(void) {
    return isa_routines()->name;
}

const char *isa_available(int index) {
    return available(index) ? available(index)->name : NULL;
}

bool isa_check_environment(Error *error) {
    const char *name = getenv("CELLUA_ISA");
    if (!name || !*name || rank_of(name) < COUNT_OF(NAMES)) return true;
    return fail(error, "CELLUA_ISA is \"%s\", but must be portable, neon, avx2 or avx512", name);
}
