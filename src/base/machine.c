#define _GNU_SOURCE // NOLINT: affinity and madvise are not in POSIX
#include "base/machine.h"

#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LINE_SIZE = 512, HUGE_PAGE = 2 << 20 };

// The file's first number, over its second if it has one. 0 for "max" or no file.
static double read_quota(const char *group, const char *name) {
    char path[2 * LINE_SIZE], line[LINE_SIZE] = "";
    (void)snprintf(path, sizeof path, "/sys/fs/cgroup%s/%s", group, name);
    FILE *file = fopen(path, "r");
    if (!file) return 0;
    if (!fgets(line, sizeof line, file)) line[0] = '\0';
    (void)fclose(file);
    char *rest;
    unsigned long long amount = strtoull(line, &rest, 10), period = strtoull(rest, NULL, 10);
    return (double)amount / (double)(period ? period : 1);
}

// `limit`, or the lowest quota of that name on this process's control group and its ancestors.
static double within_cgroup(double limit, const char *name) {
    char line[LINE_SIZE], group[LINE_SIZE] = "";
    FILE *file = fopen("/proc/self/cgroup", "r");
    if (!file) return limit;
    while (fgets(line, sizeof line, file))
        if (strncmp(line, "0::", 3) == 0)
            (void)snprintf(group, sizeof group, "%.*s", (int)strcspn(line + 3, "\n"), line + 3);
    (void)fclose(file);
    for (;;) {
        double quota = read_quota(group, name);
        if (quota > 0 && quota < limit) limit = quota;
        char *slash = strrchr(group, '/');
        if (!slash) return limit;
        *slash = '\0';
    }
}

static double within_rlimit(double limit, struct rlimit process) {
    return process.rlim_cur != RLIM_INFINITY && (double)process.rlim_cur < limit ? (double)process.rlim_cur
                                                                                 : limit;
}

int machine_cpus(void) {
    long cpus = 0;
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cpus = CPU_COUNT(&allowed);
#endif
    if (cpus < 1) cpus = sysconf(_SC_NPROCESSORS_ONLN);
    double share = within_cgroup((double)cpus, "cpu.max");
    return share < 1 ? 1 : (int)share;
}

size_t machine_memory(void) {
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    struct rlimit process;
    if (getrlimit(RLIMIT_AS, &process) == 0) bytes = within_rlimit(bytes, process);
    if (getrlimit(RLIMIT_DATA, &process) == 0) bytes = within_rlimit(bytes, process);
    bytes = within_cgroup(within_cgroup(bytes, "memory.max"), "memory/memory.limit_in_bytes");
    return bytes > 0 ? (size_t)bytes : SIZE_MAX;
}

void machine_prefer_huge_pages(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
    size_t skipped = -(uintptr_t)block % HUGE_PAGE;
    if (size >= skipped + HUGE_PAGE)
        (void)madvise((char *)block + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#else
    (void)block, (void)size;
#endif
}
