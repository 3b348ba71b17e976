#include "pattern/tree/table.h"

#include "base/memory.h"
#include "base/random.h"

enum {
    FIRST_RECORDS = 8,
    FIRST_SLOTS = 32,
    CHUNK_BYTES_SHIFT = 23,
    MOST_RECORDS = (1 << 30) - 1,
    PREFETCH_DISTANCE = 16,
};

// Where the program was loaded varies from run to run, so no file can be made to fill one run of slots.
static uint64_t hash_seed(void) {
    static const char anywhere = 0;
    return random_at((uintptr_t)&anywhere, 0);
}

Table table_of(size_t key_size, size_t record_size) {
    return (Table){.key_size = key_size,
                   .record_size = record_size,
                   .chunk_shift = CHUNK_BYTES_SHIFT - bit_length(record_size - 1),
                   .count = 1,
                   .seed = hash_seed()};
}

static uint32_t chunk_records(const Table *table) {
    return (uint32_t)1 << table->chunk_shift;
}

static uint32_t chunks_for(const Table *table, uint32_t records) {
    return (records + chunk_records(table) - 1) >> table->chunk_shift;
}

void table_clear(Table *table) {
    for (uint32_t chunk = 0; chunk < chunks_for(table, table->capacity); chunk++)
        memory_free(table->chunks[chunk]);
    memory_free((void *)table->chunks);
    memory_free(table->slots);
    *table = table_of(table->key_size, table->record_size);
}

static uint32_t next_chunk_records(const Table *table) {
    if (table->capacity >= chunk_records(table)) return chunk_records(table);
    return table->capacity ? 2 * table->capacity : FIRST_RECORDS;
}

static size_t next_slot_count(const Table *table) {
    return table->slots ? 2 * ((size_t)table->mask + 1) : FIRST_SLOTS;
}

static bool grow_chunks(Table *table, Error *error) {
    uint32_t index = table->capacity >> table->chunk_shift, records = next_chunk_records(table);
    if (!memory_reserve((void *)&table->chunks, &table->chunk_capacity, index + 1, sizeof(char *), error))
        return false;
    char *chunk = memory_new_aligned(records, table->record_size, error);
    if (!chunk) return false;
    if (index == 0 && table->capacity) {
        memcpy(chunk, table->chunks[0], table->count * table->record_size);
        memory_free(table->chunks[0]);
    }
    table->chunks[index] = chunk;
    table->capacity = (index << table->chunk_shift) + records;
    return true;
}

// The slots are all empty.
static void index_records(Table *table) {
    uint32_t hashes[PREFETCH_DISTANCE];
    for (uint32_t first = 1; first < table->count; first += PREFETCH_DISTANCE) {
        uint32_t batch = (uint32_t)min64(PREFETCH_DISTANCE, table->count - first);
        for (uint32_t i = 0; i < batch; i++) {
            hashes[i] = table_hash(table, table_at(table, first + i), table->key_size);
            table_prefetch_slot(table, hashes[i]);
        }
        for (uint32_t i = 0; i < batch; i++) {
            uint32_t at = hashes[i];
            while (table->slots[at & table->mask]) at++;
            table->slots[at & table->mask] = (hashes[i] & ~table->mask) | (first + i);
        }
    }
}

static bool grow_slots(Table *table, Error *error) {
    size_t count = next_slot_count(table);
    uint32_t *slots = memory_new_aligned(count, sizeof *slots, error);
    if (!slots) return false;
    memory_free(table->slots);
    table->slots = slots;
    table->mask = (uint32_t)(count - 1);
    index_records(table);
    return true;
}

bool table_reserve(Table *table, uint32_t more, Error *error) {
    if (table->count + more > MOST_RECORDS)
        return fail_as(error, ERROR_MEMORY, "out of memory: a pattern has more than %d distinct parts",
                       MOST_RECORDS);
    while (!table_has_room(table, more))
        if (!(table->count + more > table->capacity ? grow_chunks : grow_slots)(table, error)) return false;
    return true;
}

size_t table_bytes(const Table *table) {
    return table->capacity * table->record_size + table->mask * sizeof *table->slots;
}

size_t table_growth_bytes(const Table *table, uint32_t more) {
    return (table->count + more > table->capacity ? next_chunk_records(table) * table->record_size : 0) +
           (table->count + more > table->mask / 2 ? next_slot_count(table) * sizeof *table->slots : 0);
}

void *table_find(const Table *table, const void *key) {
    if (!table->slots) return NULL;
    uint32_t slot = *table_probe(table, key, table->key_size, table_hash(table, key, table->key_size));
    return slot ? table_at(table, slot & table->mask) : NULL;
}

uint32_t table_intern(Table *table, const void *key, Error *error) {
    if (!table_has_room(table, 1) && !table_reserve(table, 1, error)) return 0;
    return table_intern_hashed(table, key, table->key_size, table->record_size,
                               table_hash(table, key, table->key_size));
}

void *table_put(Table *table, const void *key, Error *error) {
    uint32_t number = table_intern(table, key, error);
    return number ? table_at(table, number) : NULL;
}

void table_unmark(Table *table) {
    memset(table->slots, 0, table->count * sizeof *table->slots);
}

bool table_mark(Table *table, uint32_t number) {
    if (table->slots[number]) return false;
    table->slots[number] = 1;
    return true;
}

void table_compact(Table *table) {
    uint32_t kept = 1;
    for (uint32_t number = 1; number < table->count; number++) {
        if (!table->slots[number]) continue;
        if (kept != number) memcpy(table_at(table, kept), table_at(table, number), table->record_size);
        table->slots[number] = kept++;
    }
    table->count = kept;
    while (chunks_for(table, table->capacity) > chunks_for(table, kept)) {
        table->capacity -= chunk_records(table);
        memory_free(table->chunks[table->capacity >> table->chunk_shift]);
    }
}

uint32_t table_renumbered(const Table *table, uint32_t old_number) {
    return table->slots[old_number];
}

void table_reindex(Table *table) {
    memset(table->slots, 0, ((size_t)table->mask + 1) * sizeof *table->slots);
    index_records(table);
}
