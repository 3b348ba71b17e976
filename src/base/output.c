#include "base/output.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/random.h"

struct Output {
    FILE *stream;
    int write_errno;          // of the first failed write
    char path[PATH_MAX];      // as the user gave it, for messages
    char target[PATH_MAX];    // where a symbolic link leads, else the same
    char temporary[PATH_MAX]; // empty when writing directly
};

static bool is_standard_output(const char *path) {
    return strcmp(path, "-") == 0;
}

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

static bool check_path(const char *path, Error *error) {
    if (!*path) return fail(error, "cannot write a file with an empty name");
    if (strlen(path) >= PATH_MAX) return fail(error, "cannot write %.100s...: the path is too long", path);
    return true;
}

bool output_make_folders(const char *path, Error *error) {
    if (!check_path(path, error)) return false;
    char folder[PATH_MAX];
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        (void)snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        if (mkdir(folder, 0777) == 0) continue;
        int cause = errno;
        struct stat status;
        if (stat(folder, &status) == 0 && S_ISDIR(status.st_mode)) continue;
        errno = cause == EEXIST ? ENOTDIR : cause;
        return fail_with_errno(error, "cannot make the folder %s", folder);
    }
    return true;
}

// How the names of temporary files start. Machines that share a folder may have the same process numbers.
static char temporary_prefix[sizeof ".cellua-00000000-"];

static void make_temporary_prefix(void) {
    char machine[256] = "";
    (void)gethostname(machine, sizeof machine - 1);
    uint64_t hash = 0;
    for (const char *letter = machine; *letter; letter++) hash = random_at(hash, (unsigned char)*letter);
    (void)snprintf(temporary_prefix, sizeof temporary_prefix, ".cellua-%08x-", (unsigned)hash);
}

static const char *prefix_of_temporaries(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_temporary_prefix);
    return temporary_prefix;
}

void output_remove_leftovers(const char *path) {
    const char *prefix = prefix_of_temporaries();
    char name[PATH_MAX];
    (void)snprintf(name, sizeof name, "%.*s.", folder_length(path), path);
    DIR *folder = opendir(name);
    if (!folder) return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strncmp(entry->d_name, prefix, strlen(prefix)) != 0) continue;
        pid_t owner = (pid_t)strtol(entry->d_name + strlen(prefix), NULL, 10);
        if (owner > 0 && kill(owner, 0) != 0 && errno == ESRCH) unlinkat(dirfd(folder), entry->d_name, 0);
    }
    closedir(folder);
}

// Hidden, and with no extension that a glob for finished files would match.
static int create_temporary(Output *output) {
    static atomic_uint serial;
    for (;;) {
        int length = snprintf(output->temporary, PATH_MAX, "%.*s%s%ld-%u.tmp", folder_length(output->target),
                              output->target, prefix_of_temporaries(), (long)getpid(), serial++);
        errno = ENAMETOOLONG;
        int file =
            length < PATH_MAX ? open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
        if (file < 0 && errno == EEXIST) continue;
        if (file < 0) output->temporary[0] = '\0';
        return file;
    }
}

// A file descriptor, or -1 with errno set.
static int open_descriptor(Output *output) {
    struct stat status;
    memcpy(output->target, output->path, strlen(output->path) + 1);
    if (lstat(output->path, &status) != 0) return errno == ENOENT ? create_temporary(output) : -1;
    if (S_ISLNK(status.st_mode)) {
        if (stat(output->path, &status) != 0) return create_temporary(output);
        if (S_ISREG(status.st_mode) && !realpath(output->path, output->target)) return -1;
    }
    if (!S_ISREG(status.st_mode)) return open(output->path, O_WRONLY | O_CLOEXEC);
    if (access(output->target, W_OK) != 0) return -1; // renaming would get round a read-only file
    int file = create_temporary(output);
    if (file >= 0) (void)fchmod(file, status.st_mode & 0777);
    return file;
}

static bool open_stream(Output *output, bool makes_folders, Error *error) {
    int file = open_descriptor(output);
    if (file < 0 && errno == ENOENT && makes_folders) {
        if (!output_make_folders(output->path, error)) return false;
        file = open_descriptor(output);
    }
    output->stream = file < 0 ? NULL : fdopen(file, "wb");
    if (output->stream) return true;
    fail_with_errno(error, "cannot write %s", output->path);
    if (file >= 0) close(file);
    return false;
}

static Output *start(const char *path, bool makes_folders, Error *error) {
    if (!check_path(path, error)) return NULL;
    Output *output = memory_new(1, sizeof *output, error);
    if (!output) return NULL;
    (void)snprintf(output->path, PATH_MAX, "%s", is_standard_output(path) ? "standard output" : path);
    if (is_standard_output(path)) output->stream = stdout;
    if (output->stream || open_stream(output, makes_folders, error)) return output;
    output_discard(output);
    return NULL;
}

Output *output_open(const char *path, Error *error) {
    return start(path, true, error);
}

Output *output_open_in_folder(const char *path, Error *error) {
    return start(path, false, error);
}

FILE *output_stream(Output *output) {
    return output->stream;
}

bool output_is_direct(const Output *output) {
    return !output->temporary[0];
}

const char *output_temporary_path(const Output *output) {
    return output_is_direct(output) ? output->path : output->temporary;
}

bool output_check(Output *output, Error *error) {
    if (!ferror(output->stream)) return true;
    if (!output->write_errno) output->write_errno = errno ? errno : EIO;
    errno = output->write_errno;
    return fail_with_errno(error, "cannot write %s", output->path);
}

bool output_write(Output *output, const void *bytes, size_t size, Error *error) {
    return !size || fwrite(bytes, 1, size, output->stream) == size || output_check(output, error);
}

// Makes the new name itself survive a power cut. Some file systems cannot, which is no reason to fail.
static void sync_folder(const char *path) {
    char name[PATH_MAX];
    (void)snprintf(name, sizeof name, "%.*s.", folder_length(path), path);
    int folder = open(name, O_RDONLY | O_CLOEXEC);
    if (folder < 0) return;
    (void)fsync(folder);
    close(folder);
}

// False with errno set.
static bool close_and_rename(Output *output, Durability durability) {
    FILE *stream = output->stream;
    bool syncs = durability == OUTPUT_SYNCED && !output_is_direct(output);
    if (syncs && fsync(fileno(stream)) != 0) return false;
    output->stream = NULL;
    if (stream != stdout && fclose(stream) != 0) return false;
    if (output->temporary[0] && rename(output->temporary, output->target) != 0) return false;
    output->temporary[0] = '\0';
    if (syncs) sync_folder(output->target);
    return true;
}

bool output_commit(Output *output, Durability durability, Error *error) {
    (void)fflush(output->stream);
    bool done = output_check(output, error) && (close_and_rename(output, durability) ||
                                                fail_with_errno(error, "cannot write %s", output->path));
    output_discard(output);
    return done;
}

void output_discard(Output *output) {
    if (!output) return;
    if (output->stream && output->stream != stdout) (void)fclose(output->stream);
    if (output->temporary[0]) unlink(output->temporary);
    memory_free(output);
}

bool output_probe(const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode)) return true; // opening would end its reader
    Output *output = output_open(path, error);
    output_discard(output);
    return output != NULL;
}
