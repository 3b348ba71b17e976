// The fingerprints of the steps so far, 16 bytes each. Several generations may share one.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

typedef struct HistoryEntry HistoryEntry;

// It starts zeroed.
typedef struct History {
    HistoryEntry *entries;
    size_t count, capacity;
} History;

bool history_add(History *history, uint64_t fingerprint, int64_t generation, Error *error);
// Gives each generation that has the fingerprint in turn, then false. `*cursor` starts at 0.
bool history_find(const History *history, uint64_t fingerprint, size_t *cursor, int64_t *generation);
void history_destroy(History *history);
