// Numbers distinct strings of bytes in the order in which they come, and keeps a value for each.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

#define MEMO_UNSET UINT32_MAX

typedef struct MemoEntry {
    size_t offset;
    uint32_t size, hash;
    uint32_t value; // the caller's; MEMO_UNSET at first
} MemoEntry;

// A zeroed Memo is empty. Adding a key may move the entries and the keys.
typedef struct Memo {
    MemoEntry *entries;
    unsigned char *keys;
    uint32_t *slots; // entry numbers plus 1, by open addressing
    size_t count, entry_capacity, keys_size, keys_capacity, slot_count;
} Memo;

void memo_destroy(Memo *memo);

// Adds the key unless it is there.
bool memo_add(Memo *memo, const void *key, size_t size, uint32_t *entry, Error *error);
// The key's entry number, or MEMO_UNSET.
uint32_t memo_find(const Memo *memo, const void *key, size_t size);

// Aligned for any integer.
static inline const void *memo_key(const Memo *memo, size_t entry) {
    return memo->keys + memo->entries[entry].offset;
}

static inline size_t memo_bytes(const Memo *memo) {
    return memo->keys_size + memo->count * sizeof *memo->entries + memo->slot_count * sizeof *memo->slots;
}

// Mixes all the keys into `hash`.
uint64_t memo_hash(const Memo *memo, uint64_t hash);
