// What this process may use: the machine's resources, less what affinity, limits and a container take away.
#pragma once

#include <stddef.h>

int machine_cpus(void);
size_t machine_memory(void);

// Asks for huge pages, which make a large block quicker to touch first and to reach at random.
void machine_prefer_huge_pages(void *block, size_t size);
