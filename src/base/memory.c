#include "base/memory.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/machine.h"

// Lies just before each block.
typedef struct Header {
    _Alignas(max_align_t) size_t charged; // bytes taken from the budget
    size_t offset;                        // of the block in what malloc gave
} Header;

static atomic_size_t limit, in_use;
static atomic_long successes_before_failure = -1;

void memory_set_limit(size_t bytes) {
    limit = bytes;
}

size_t memory_limit(void) {
    if (!limit) limit = machine_memory() / 2;
    return limit;
}

size_t memory_in_use(void) {
    return in_use;
}

void memory_inject_failure(long successes) {
    successes_before_failure = successes;
}

bool memory_failure_is_pending(void) {
    return successes_before_failure >= 0;
}

static double mebibytes(size_t bytes) {
    return (double)bytes / (1 << 20);
}

bool memory_fail_over_limit(Error *error) {
    return fail_as(error, ERROR_MEMORY,
                   "out of memory: this needs more than the limit of %.6g MiB (see --memory)",
                   mebibytes(memory_limit()));
}

static bool charge(size_t bytes, Error *error) {
    if (memory_failure_is_pending() && atomic_fetch_sub(&successes_before_failure, 1) == 0)
        return fail_as(error, ERROR_MEMORY, "out of memory");
    size_t most = memory_limit();
    if (bytes > most) return memory_fail_over_limit(error);
    if (atomic_fetch_add(&in_use, bytes) <= most - bytes) return true;
    in_use -= bytes;
    return memory_fail_over_limit(error);
}

static void *refund_and_fail(size_t bytes, Error *error) {
    in_use -= bytes;
    fail_as(error, ERROR_MEMORY, "out of memory: the system refused %.6g MiB", mebibytes(bytes));
    return NULL;
}

static bool total_size(size_t count, size_t size, size_t extra, size_t *total, Error *error) {
    if (__builtin_mul_overflow(count, size, total) || __builtin_add_overflow(*total, extra, total))
        return memory_fail_over_limit(error);
    return true;
}

static Header *header_of(void *block) {
    return (Header *)block - 1;
}

static void *allocate(size_t count, size_t size, size_t padding, Error *error) {
    size_t total;
    if (!total_size(count, size, sizeof(Header) + padding, &total, error) || !charge(total, error))
        return NULL;
    char *start = calloc(1, total);
    if (!start) return refund_and_fail(total, error);
    size_t offset = sizeof(Header) + (padding ? -((uintptr_t)start + sizeof(Header)) % padding : 0);
    *header_of(start + offset) = (Header){total, offset};
    return start + offset;
}

void *memory_new(size_t count, size_t size, Error *error) {
    return allocate(count, size, 0, error);
}

void *memory_new_aligned(size_t count, size_t size, Error *error) {
    void *block = allocate(count, size, MEMORY_ALIGNMENT, error);
    if (block) machine_prefer_huge_pages(block, count * size);
    return block;
}

void *memory_resize(void *block, size_t count, size_t size, Error *error) {
    size_t total, before = block ? header_of(block)->charged : 0;
    if (!total_size(count, size, sizeof(Header), &total, error)) return NULL;
    assert(total >= sizeof(Header));
    size_t growth = total > before ? total - before : 0;
    if (growth && !charge(growth, error)) return NULL;
    Header *header = realloc(block ? header_of(block) : NULL, total);
    if (!header) return growth ? refund_and_fail(growth, error) : block;
    if (!growth) in_use -= before - total;
    *header = (Header){total, sizeof(Header)};
    return header + 1;
}

void memory_free(void *block) {
    if (!block) return;
    in_use -= header_of(block)->charged;
    free((char *)block - header_of(block)->offset);
}

char *memory_copy_string(const char *text, Error *error) {
    size_t size = strlen(text) + 1;
    char *copy = memory_resize(NULL, size, 1, error);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool memory_reserve(void *items_address, size_t *capacity, size_t needed, size_t size, Error *error) {
    if (needed <= *capacity) return true;
    size_t grown = *capacity + *capacity / 2 + 8;
    if (grown < needed) grown = needed;
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = memory_resize(items, grown, size, error);
    if (!items) return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}
