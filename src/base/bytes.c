#include "base/bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/memory.h"
#include "base/poll.h"

enum { READ_SIZE = 1 << 16, READ_MAX_SIZE = 1 << 24 };

bool bytes_reserve(Bytes *bytes, size_t count, Error *error) {
    return RESERVE(bytes->data, bytes->capacity, bytes->size + count + 1, error);
}

bool bytes_append(Bytes *bytes, const char *data, size_t size, Error *error) {
    if (!bytes_reserve(bytes, size, error)) return false;
    memcpy(bytes->data + bytes->size, data, size);
    bytes->size += size;
    bytes->data[bytes->size] = '\0';
    return true;
}

bool bytes_print(Bytes *bytes, Error *error, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    bool has_room = bytes_reserve(bytes, size, error);
    if (has_room) bytes->size += (size_t)vsnprintf(bytes->data + bytes->size, size + 1, format, again);
    va_end(again);
    va_end(arguments);
    return has_room;
}

void bytes_replace(Bytes *bytes, Bytes other) {
    memory_free(bytes->data);
    *bytes = other;
}

static bool check_size(size_t size, Error *error) {
    return size <= FILE_MAX_BYTES ||
           fail(error, "the file is too large: the limit is %zu GiB", FILE_MAX_BYTES >> 30);
}

// Reads on until there are at least `wanted` bytes or the file ends.
static bool read_until(Bytes *bytes, int file, size_t wanted, Error *error) {
    while (bytes->size < wanted) {
        if (!interrupt_check(error)) return false;
        if (!bytes_reserve(bytes, READ_SIZE, error)) return false;
        size_t room = bytes->capacity - bytes->size - 1;
        ssize_t count = read(file, bytes->data + bytes->size, room < READ_MAX_SIZE ? room : READ_MAX_SIZE);
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) return fail_with_errno(error, "cannot read the file");
        bytes->size += (size_t)count;
        bytes->data[bytes->size] = '\0';
        if (count == 0) break;
    }
    return true;
}

static bool read_all(Bytes *bytes, int file, Error *error) {
    struct stat status;
    size_t expected = fstat(file, &status) == 0 && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    if (!check_size(expected, error) || !read_until(bytes, file, READ_SIZE, error)) return false;
    if (bytes->size < READ_SIZE) return true;
    // A film or a device is refused from its first bytes, before it fills the memory.
    if (!encoding_check_start(bytes, error)) return false;
    if (expected > bytes->size && !bytes_reserve(bytes, expected - bytes->size + READ_SIZE, error))
        return false;
    return read_until(bytes, file, FILE_MAX_BYTES + 1, error) && check_size(bytes->size, error);
}

bool bytes_read_file(Bytes *bytes, const char *path, Error *error) {
    if (strcmp(path, "-") == 0) return read_all(bytes, STDIN_FILENO, error);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return fail_with_errno(error, "cannot open the file");
    bool is_read = read_all(bytes, file, error);
    close(file);
    return is_read;
}
