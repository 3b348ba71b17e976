// Every allocation goes through one process-wide budget, so that `--memory` bounds them all together.
#pragma once

#include <stddef.h>

#include "base/error.h"

enum { MEMORY_ALIGNMENT = 64 }; // the widest vector

// Zeroed room for `count` items. Overflow of count * size is an ordinary failure.
void *memory_new(size_t count, size_t size, Error *error);
// The same, aligned to MEMORY_ALIGNMENT. Large blocks take pages only as they are touched. Not resizable.
void *memory_new_aligned(size_t count, size_t size, Error *error);
// Like realloc: added bytes are not zeroed, and on failure `block` is untouched.
void *memory_resize(void *block, size_t count, size_t size, Error *error);
void memory_free(void *block);

char *memory_copy_string(const char *text, Error *error);

// Makes room for `needed` items in the growing array whose pointer is at `items_address`.
bool memory_reserve(void *items_address, size_t *capacity, size_t needed, size_t size, Error *error);
#define RESERVE(items, capacity, needed, error) \
    memory_reserve(&(items), &(capacity), needed, sizeof *(items), error)

// The limit defaults to half of what this process may use.
void memory_set_limit(size_t bytes);
size_t memory_limit(void);
size_t memory_in_use(void);
// The error that an allocation past the limit gives, for one that is not even tried.
bool memory_fail_over_limit(Error *error);

// For tests: the allocation after `successes` more fails, once. A negative number disarms it.
void memory_inject_failure(long successes);
bool memory_failure_is_pending(void);
