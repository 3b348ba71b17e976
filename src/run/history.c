// An open-addressed hash table whose capacity is a power of two, at most three quarters full.
#include "run/history.h"

#include "base/memory.h"
#include "base/random.h"

enum { FIRST_CAPACITY = 512 };

struct HistoryEntry {
    uint64_t key; // 0 in a free entry
    int64_t generation;
};

static uint64_t key_of(uint64_t fingerprint) {
    return random_mix(fingerprint) | (uint64_t)1 << 63;
}

static void insert(History *history, HistoryEntry entry) {
    size_t mask = history->capacity - 1, at = entry.key & mask;
    while (history->entries[at].key) at = (at + 1) & mask;
    history->entries[at] = entry;
    history->count++;
}

static bool grow(History *history, Error *error) {
    History grown = {.capacity = history->capacity ? 2 * history->capacity : FIRST_CAPACITY};
    grown.entries = memory_new(grown.capacity, sizeof *grown.entries, error);
    if (!grown.entries) return false;
    for (size_t i = 0; i < history->capacity; i++)
        if (history->entries[i].key) insert(&grown, history->entries[i]);
    history_destroy(history);
    *history = grown;
    return true;
}

bool history_add(History *history, uint64_t fingerprint, int64_t generation, Error *error) {
    if (history->count >= history->capacity / 4 * 3 && !grow(history, error)) return false;
    insert(history, (HistoryEntry){key_of(fingerprint), generation});
    return true;
}

bool history_find(const History *history, uint64_t fingerprint, size_t *cursor, int64_t *generation) {
    uint64_t key = key_of(fingerprint);
    while (*cursor < history->capacity) {
        const HistoryEntry *entry = &history->entries[(key + (*cursor)++) & (history->capacity - 1)];
        if (!entry->key) break;
        *generation = entry->generation;
        if (entry->key == key) return true;
    }
    return false;
}

void history_destroy(History *history) {
    memory_free(history->entries);
    *history = (History){0};
}
