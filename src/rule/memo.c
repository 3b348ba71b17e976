#include "rule/memo.h"

#include <string.h>

#include "base/memory.h"
#include "base/random.h"

enum { FIRST_SLOT_COUNT = 16, WORD = sizeof(uint64_t) };

void memo_destroy(Memo *memo) {
    memory_free(memo->entries);
    memory_free(memo->keys);
    memory_free(memo->slots);
    *memo = (Memo){0};
}

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const unsigned char *at = bytes;
    uint64_t word = 0;
    for (; size >= WORD; at += WORD, size -= WORD) {
        memcpy(&word, at, WORD);
        hash = (hash ^ hash >> 29 ^ word) * 0x9e3779b97f4a7c15U;
    }
    for (word = 1; size > 0; size--) word = word << 8 | *at++;
    return random_at(hash, word);
}

// The slot that holds the key, or the empty one where it belongs.
static uint32_t *find_slot(const Memo *memo, const void *key, size_t size, uint32_t hash) {
    for (size_t index = hash;; index++) {
        uint32_t *slot = &memo->slots[index & (memo->slot_count - 1)];
        if (!*slot) return slot;
        const MemoEntry *entry = &memo->entries[*slot - 1];
        if (entry->hash == hash && entry->size == size &&
            (size == 0 || memcmp(memo->keys + entry->offset, key, size) == 0))
            return slot;
    }
}

static bool grow_slots(Memo *memo, Error *error) {
    size_t slot_count = memo->slot_count ? 2 * memo->slot_count : FIRST_SLOT_COUNT;
    uint32_t *slots = memory_new(slot_count, sizeof *slots, error);
    if (!slots) return false;
    for (uint32_t entry = 0; entry < memo->count; entry++) {
        size_t index = memo->entries[entry].hash;
        while (slots[index & (slot_count - 1)]) index++;
        slots[index & (slot_count - 1)] = entry + 1;
    }
    memory_free(memo->slots);
    memo->slots = slots;
    memo->slot_count = slot_count;
    return true;
}

bool memo_add(Memo *memo, const void *key, size_t size, uint32_t *entry, Error *error) {
    if (2 * memo->count >= memo->slot_count && !grow_slots(memo, error)) return false;
    uint32_t hash = (uint32_t)hash_bytes(0, key, size);
    uint32_t *slot = find_slot(memo, key, size, hash);
    if (!*slot) {
        size_t end = memo->keys_size + (size + WORD - 1) / WORD * WORD;
        if (!RESERVE(memo->entries, memo->entry_capacity, memo->count + 1, error) ||
            !RESERVE(memo->keys, memo->keys_capacity, end + 1, error))
            return false;
        if (size > 0) memcpy(memo->keys + memo->keys_size, key, size);
        memo->entries[memo->count++] = (MemoEntry){memo->keys_size, (uint32_t)size, hash, MEMO_UNSET};
        memo->keys_size = end;
        *slot = (uint32_t)memo->count;
    }
    *entry = *slot - 1;
    return true;
}

uint32_t memo_find(const Memo *memo, const void *key, size_t size) {
    if (memo->count == 0) return MEMO_UNSET;
    uint32_t slot = *find_slot(memo, key, size, (uint32_t)hash_bytes(0, key, size));
    return slot ? slot - 1 : MEMO_UNSET;
}

uint64_t memo_hash(const Memo *memo, uint64_t hash) {
    for (size_t i = 0; i < memo->count; i++)
        hash = hash_bytes(hash, memo_key(memo, i), memo->entries[i].size);
    return hash;
}
