#include "run/logbook/row_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

enum { BUFFER_SIZE = 1 << 16 };

struct RowFile {
    char *path;
    Output *hidden; // until it is published; a pipe or device stays here
    int descriptor; // of the published file, once there has been more to write; else -1
    size_t buffered;
    char buffer[BUFFER_SIZE];
};

static RowFile *allocate(const char *path, Error *error) {
    RowFile *file = memory_new(1, sizeof *file, error);
    if (!file) return NULL;
    file->descriptor = -1;
    file->path = memory_copy_string(path, error);
    if (file->path) return file;
    memory_free(file);
    return NULL;
}

RowFile *row_file_create(const char *path, Error *error) {
    RowFile *file = allocate(path, error);
    if (file) file->hidden = output_open(path, error);
    if (file && file->hidden) return file;
    row_file_destroy(file);
    return NULL;
}

RowFile *row_file_reopen(const char *path, int64_t size, Error *error) {
    RowFile *file = allocate(path, error);
    if (!file || truncate(path, size) == 0) return file;
    fail_with_errno(error, "cannot write %s", path);
    row_file_destroy(file);
    return NULL;
}

static void close_descriptor(RowFile *file) {
    if (file->descriptor >= 0) close(file->descriptor);
    file->descriptor = -1;
}

void row_file_destroy(RowFile *file) {
    if (!file) return;
    output_discard(file->hidden);
    close_descriptor(file);
    memory_free(file->path);
    memory_free(file);
}

static bool write_rows(RowFile *file, const char *rows, size_t size, Error *error) {
    if (file->hidden) return output_write(file->hidden, rows, size, error);
    if (size == 0) return true;
    if (file->descriptor < 0) file->descriptor = open(file->path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file->descriptor < 0) return fail_with_errno(error, "cannot write %s", file->path);
    off_t whole = lseek(file->descriptor, 0, SEEK_END);
    for (size_t done = 0; done < size;) {
        ssize_t written = write(file->descriptor, rows + done, size - done);
        if (written < 0) {
            fail_with_errno(error, "cannot write %s", file->path);
            if (ftruncate(file->descriptor, whole) != 0) warning("%s may end in half a row", file->path);
            return false;
        }
        done += (size_t)written;
    }
    return true;
}

static bool flush(RowFile *file, Error *error) {
    size_t size = file->buffered;
    file->buffered = 0;
    return write_rows(file, file->buffer, size, error);
}

bool row_file_append(RowFile *file, const char *row, size_t size, Error *error) {
    if (size > BUFFER_SIZE - file->buffered && !flush(file, error)) return false;
    if (size > BUFFER_SIZE) return write_rows(file, row, size, error);
    memcpy(file->buffer + file->buffered, row, size);
    file->buffered += size;
    return true;
}

static bool flush_through(RowFile *file, Error *error) {
    if (!flush(file, error)) return false;
    if (!file->hidden) return true;
    (void)fflush(output_stream(file->hidden));
    return output_check(file->hidden, error);
}

bool row_file_publish(RowFile *file, Durability durability, Error *error) {
    if (!flush_through(file, error)) return false;
    Output *hidden = file->hidden;
    if (hidden && output_is_direct(hidden)) return true;
    file->hidden = NULL;
    if (hidden) return output_commit(hidden, durability, error);
    if (file->descriptor < 0) return true;
    struct stat status;
    // Writes to a deleted file succeed.
    return (stat(file->path, &status) == 0 &&
            (durability == OUTPUT_CACHED || fsync(file->descriptor) == 0)) ||
           fail_with_errno(error, "cannot write %s", file->path);
}

static FILE *open_rows(RowFile *file, Error *error) {
    if (file->hidden && output_is_direct(file->hidden)) {
        fail(error, "cannot rewrite %s, which is no ordinary file", output_temporary_path(file->hidden));
        return NULL;
    }
    if (!flush_through(file, error)) return NULL;
    FILE *rows = fopen(file->hidden ? output_temporary_path(file->hidden) : file->path, "rbe");
    if (!rows) fail_with_errno(error, "cannot read %s", file->path);
    return rows;
}

bool row_file_rewrite(RowFile *file, RowRewriter *rewrite, void *context, Error *error) {
    FILE *from = open_rows(file, error);
    if (!from) return false;
    Output *to = output_open(file->path, error);
    if (to) rewrite(context, from, output_stream(to));
    bool ok = to && (!ferror(from) || fail_with_errno(error, "cannot read %s", file->path));
    (void)fclose(from);
    if (!ok) {
        output_discard(to);
        return false;
    }
    close_descriptor(file);
    if (!file->hidden) return output_commit(to, OUTPUT_SYNCED, error);
    output_discard(file->hidden);
    file->hidden = to;
    return true;
}
