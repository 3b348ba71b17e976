#include "run/row_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/output.h"

enum { BUFFER_SIZE = 1 << 16 };

struct RowFile {
    char *path;
    Output *hidden; // until it is published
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

bool row_file_publish(RowFile *file, bool syncs, Error *error) {
    if (!flush(file, error)) return false;
    Output *hidden = file->hidden;
    file->hidden = NULL;
    if (hidden) return output_commit(hidden, syncs ? OUTPUT_SYNCED : OUTPUT_CACHED, error);
    if (file->descriptor < 0) return true;
    struct stat status;
    // Writes to a deleted file succeed, and a pipe cannot be synced.
    bool ok = stat(file->path, &status) == 0 && (!syncs || fsync(file->descriptor) == 0 || errno == EINVAL);
    return ok || fail_with_errno(error, "cannot write %s", file->path);
}

static FILE *open_rows(RowFile *file, Error *error) {
    if (!flush(file, error)) return NULL;
    if (file->hidden) (void)fflush(output_stream(file->hidden));
    if (file->hidden && !output_check(file->hidden, error)) return NULL;
    const char *path = file->hidden ? output_temporary_path(file->hidden) : file->path;
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        fail(error, "cannot rewrite %s, which is no ordinary file", file->path);
        return NULL;
    }
    FILE *rows = fopen(path, "rbe");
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
