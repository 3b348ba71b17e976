#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/output.h"
#include "base/pool.h"

#include <cmocka.h>

static Error error;
static char folder[] = "/tmp/cellua-base-XXXXXX";

static void the_budget_is_kept_and_given_back(void **unused) {
    (void)unused;
    memory_set_limit(1 << 20);
    char *half = memory_new_aligned(1, 1 << 19, &error);
    assert_int_equal((uintptr_t)half % MEMORY_ALIGNMENT, 0);
    assert_null(memory_new(1, 1 << 19, &error));
    assert_int_equal(error.kind, ERROR_MEMORY);
    assert_non_null(strstr(error.message, "limit of 1 MiB"));
    assert_null(memory_new(SIZE_MAX / 2, 4, &error));

    char *text = memory_copy_string("kept", &error);
    assert_null(memory_resize(text, 1, 1 << 19, &error));
    assert_string_equal(text, "kept");
    memory_free(half);
    memory_free(text);
    assert_int_equal(memory_in_use(), 0);
    memory_set_limit(0);
}

static void numbers_are_written_in_full(void **unused) {
    (void)unused;
    char text[UINT128_TEXT_SIZE];
    assert_string_equal(uint128_to_text(0, text), "0");
    assert_string_equal(uint128_to_text((Uint128)1 << 64, text), "18446744073709551616");
    assert_string_equal(uint128_to_text(~(Uint128)0, text), "340282366920938463463374607431768211455");
}

static void count_part(void *counts, int part) {
    ((int *)counts)[part]++;
}

static void count_with_a_job_of_its_own(void *counts, int part) {
    pool_run(2, count_part, (int *)counts + 2 * (ptrdiff_t)part);
}

static void the_pool_runs_each_part_once(void **unused) {
    (void)unused;
    for (int threads = 1; threads <= 4; threads++) {
        int counts[6] = {0};
        pool_set_threads(threads);
        for (int job = 0; job < 500; job++) {
            pool_run(6, count_part, counts);
            pool_run(3, count_with_a_job_of_its_own, counts);
        }
        for (int part = 0; part < 6; part++) assert_int_equal(counts[part], 1000);
    }
}

static const char *contents_of(const char *path) {
    static char text[16];
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    assert_int_equal(fclose(file), 0);
    return text;
}

static Output *holding(const char *path, const char *text) {
    Output *output = output_open(path, &error);
    assert_true(output && output_write(output, text, strlen(text), &error));
    return output;
}

// Removing the folders at the end shows that no temporary file was left.
static void a_file_is_replaced_only_by_a_whole_one(void **unused) {
    (void)unused;
    assert_true(mkdtemp(folder) && chdir(folder) == 0);
    assert_true(output_commit(holding("a/b/file", "first"), OUTPUT_SYNCED, &error));
    Output *abandoned = holding("a/b/file", "second");
    assert_string_equal(contents_of("a/b/file"), "first");
    output_discard(abandoned);
    assert_string_equal(contents_of("a/b/file"), "first");

    struct stat status;
    assert_true(symlink("a/b/file", "link") == 0 && chmod("a/b/file", 0600) == 0);
    assert_true(output_commit(holding("link", "third"), OUTPUT_CACHED, &error));
    assert_string_equal(contents_of("a/b/file"), "third");
    assert_true(stat("a/b/file", &status) == 0 && (status.st_mode & 0777) == 0600);

    assert_false(output_probe("a/b/file/inside", &error));
    assert_string_equal(error.message, "cannot write a/b/file/inside: Not a directory");
    assert_false(output_probe("a/b", &error));
    assert_null(output_open_in_folder("gone/file", &error));
    assert_false(unlink("link") || unlink("a/b/file") || rmdir("a/b") || rmdir("a") || chdir("/") ||
                 rmdir(folder));
}

static void a_full_device_is_reported(void **unused) {
    (void)unused;
    if (access("/dev/full", W_OK) != 0) skip();
    assert_false(output_commit(holding("/dev/full", "text"), OUTPUT_CACHED, &error));
    assert_string_equal(error.message, "cannot write /dev/full: No space left on device");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_budget_is_kept_and_given_back),
        cmocka_unit_test(numbers_are_written_in_full),
        cmocka_unit_test(the_pool_runs_each_part_once),
        cmocka_unit_test(a_file_is_replaced_only_by_a_whole_one),
        cmocka_unit_test(a_full_device_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
