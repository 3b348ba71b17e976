// Records of one size, numbered from 1 as they arrive and found again by their leading bytes, the key.
//
// Records lie in large chunks in order of arrival, so what was made together is read together, and a big
// table grows without being copied. The index is open-addressed and at most half full. A slot holds a
// record's number and, in the bits that numbers do not need, more of its hash: a probe seldom reads a wrong
// record. Record 0 is all zeros, and no key finds it.
#pragma once

#include <string.h>

#include "base/error.h"
#include "base/number.h"

typedef struct Table {
    char **chunks; // the first doubles until it is full size, which moves its records
    size_t chunk_capacity;
    size_t key_size, record_size;
    int chunk_shift;
    uint32_t count;    // record 0 included
    uint32_t capacity; // of the chunks
    uint32_t *slots;
    uint32_t mask; // one less than the number of slots
    uint64_t seed;
} Table;

// Both sizes are multiples of 8. Nothing is allocated yet.
Table table_of(size_t key_size, size_t record_size);
// Leaves the table empty and fit for use.
void table_clear(Table *table);

// The record with this key, or NULL.
void *table_find(const Table *table, const void *key);
// Adds a record, zeroed past the key, unless there is one. Gives its number, or 0 on failure.
// Pointers to records go stale.
uint32_t table_intern(Table *table, const void *key, Error *error);
// The same, but gives the record, or NULL.
void *table_put(Table *table, const void *key, Error *error);

// Makes room for `more` records.
bool table_reserve(Table *table, uint32_t more, Error *error);
size_t table_bytes(const Table *table);
// At most what table_reserve would allocate for a few more records.
size_t table_growth_bytes(const Table *table, uint32_t more);

// Dropping records needs no memory, because it borrows the index. In this order: unmark all, mark those to
// keep, compact, renumber whatever refers to them (keys too), and reindex.
void table_unmark(Table *table);
bool table_mark(Table *table, uint32_t number); // false if it was marked already
void table_compact(Table *table);
uint32_t table_renumbered(const Table *table, uint32_t old_number);
void table_reindex(Table *table);

static inline void *table_at(const Table *table, uint32_t number) {
    uint32_t within = number & (((uint32_t)1 << table->chunk_shift) - 1);
    return table->chunks[number >> table->chunk_shift] + within * table->record_size;
}

static inline bool table_has_room(const Table *table, uint32_t more) {
    return table->count + more <= table->capacity && table->count + more <= table->mask / 2;
}

// What follows is table_intern in parts, for callers that overlap the cache misses of several keys.
// They pass the key size again so that it can be a constant.

static inline uint32_t table_hash(const Table *table, const void *key, size_t key_size) {
    uint64_t sum = 0, salt = table->seed;
    for (size_t at = 0; at < key_size; at += 16, salt += 0x9e3779b97f4a7c15U) {
        uint64_t first, second = 0;
        memcpy(&first, (const char *)key + at, 8);
        if (at + 8 < key_size) memcpy(&second, (const char *)key + at + 8, 8);
        Uint128 product = (Uint128)(first ^ salt) * (second ^ (salt << 32 | salt >> 32));
        sum += (uint64_t)(product >> 64) ^ (uint64_t)product;
    }
    return (uint32_t)((sum * 0xbf58476d1ce4e5b9U) >> 32);
}

static inline void table_prefetch_slot(const Table *table, uint32_t hash) {
    __builtin_prefetch(&table->slots[hash & table->mask]);
}

// The slot that holds the key's record, or else the empty one where it belongs.
static inline uint32_t *table_probe(const Table *table, const void *key, size_t key_size, uint32_t hash) {
    for (uint32_t at = hash;; at++) {
        uint32_t *slot = &table->slots[at & table->mask];
        if (!*slot) return slot;
        if ((*slot ^ hash) <= table->mask && !memcmp(table_at(table, *slot & table->mask), key, key_size))
            return slot;
    }
}

// The table must have room.
static inline uint32_t table_intern_hashed(Table *table, const void *key, size_t key_size, size_t record_size,
                                           uint32_t hash) {
    uint32_t *slot = table_probe(table, key, key_size, hash);
    if (*slot) return *slot & table->mask;
    uint32_t number = table->count++;
    char *record = table_at(table, number);
    memcpy(record, key, key_size);
    memset(record + key_size, 0, record_size - key_size);
    *slot = (hash & ~table->mask) | number;
    return number;
}
