#include "frame/writer/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/poll.h"

extern char **environ;

enum { WAIT_MILLISECONDS = 5, LAST_WORDS_SIZE = 600 };
static const double PATIENCE_SECONDS = 0.8; // after a signal

bool child_find(const char *name, char path[PATH_MAX]) {
    const char *folders = getenv("PATH");
    for (const char *folder = folders ? folders : "/usr/bin:/bin";; folder++) {
        int length = (int)strcspn(folder, ":");
        struct stat status;
        if (snprintf(path, PATH_MAX, "%.*s/%s", length ? length : 1, length ? folder : ".", name) <
                PATH_MAX &&
            stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0)
            return true;
        folder += length;
        if (!*folder) return false;
    }
}

// In a process group of its own, so that Ctrl-C leaves it to finish its file. It returns an errno.
static int spawn_apart(Child *child, const char *program, const char *const *arguments,
                       const posix_spawn_file_actions_t *actions) {
    posix_spawnattr_t attributes;
    int cause = posix_spawnattr_init(&attributes);
    if (cause) return cause;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    cause = posix_spawn(&child->process, program, actions, &attributes, (char *const *)arguments, environ);
    if (cause) child->process = 0;
    posix_spawnattr_destroy(&attributes);
    return cause;
}

static int spawn(Child *child, const char *program, const char *const *arguments, int input) {
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause) return cause;
    cause = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    for (int stream = STDOUT_FILENO; !cause && stream <= STDERR_FILENO; stream++)
        cause = posix_spawn_file_actions_adddup2(&actions, fileno(child->messages), stream);
    if (!cause) cause = spawn_apart(child, program, arguments, &actions);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

// A socket and not a pipe, because only a socket can be written to with no risk of SIGPIPE.
bool child_start(Child *child, const char *program, const char *const *arguments, Error *error) {
    *child = (Child){.name = arguments[0], .input = -1, .messages = tmpfile()};
    int ends[2];
    if (child->messages && fcntl(fileno(child->messages), F_SETFD, FD_CLOEXEC) == 0 &&
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0) {
        child->input = ends[0];
        int cause = spawn(child, program, arguments, ends[1]);
        close(ends[1]);
        errno = cause;
    }
    return child->process || fail_with_errno(error, "cannot start %s", program);
}

static bool keep_waiting(Child *child, Error *error) {
    if (!interrupt_signal()) return true;
    if (child->deadline == 0) child->deadline = clock_seconds() + PATIENCE_SECONDS;
    return clock_seconds() < child->deadline ||
           fail_as(error, ERROR_INTERRUPTED, "%s did not finish in time", child->name);
}

static void close_input(Child *child) {
    if (child->input >= 0) close(child->input);
    child->input = -1;
}

static bool wait_for_exit(Child *child, int *status, Error *error) {
    close_input(child);
    pid_t ended;
    while ((ended = waitpid(child->process, status, WNOHANG)) == 0) {
        if (!keep_waiting(child, error)) return false;
        poll(NULL, 0, WAIT_MILLISECONDS);
    }
    child->process = 0;
    return ended > 0 || fail_with_errno(error, "cannot wait for %s", child->name);
}

static void read_last_words(const Child *child, char words[LAST_WORDS_SIZE]) {
    if (fseek(child->messages, 1 - LAST_WORDS_SIZE, SEEK_END) != 0) (void)fseek(child->messages, 0, SEEK_SET);
    size_t length = fread(words, 1, LAST_WORDS_SIZE - 1, child->messages);
    for (size_t index = 0; index < length; index++)
        if ((unsigned char)words[index] < ' ') words[index] = ' ';
    while (length && words[length - 1] == ' ') length--;
    words[length] = '\0';
}

static bool fail_in_own_words(const Child *child, int status, Error *error) {
    char words[LAST_WORDS_SIZE];
    read_last_words(child, words);
    const char *colon = *words ? ": " : "";
    if (WIFSIGNALED(status))
        return fail(error, "%s was ended by a signal (%s)%s%s", child->name, strsignal(WTERMSIG(status)),
                    colon, words);
    return fail(error, "%s stopped with status %d%s%s", child->name, WEXITSTATUS(status), colon, words);
}

bool child_send(Child *child, const void *bytes, size_t size, Error *error) {
    for (size_t sent = 0; sent < size;) {
        ssize_t count =
            send(child->input, (const char *)bytes + sent, size - sent, MSG_NOSIGNAL | MSG_DONTWAIT);
        if (count >= 0) {
            sent += (size_t)count;
        } else if (errno == EAGAIN || errno == EINTR) {
            if (!keep_waiting(child, error)) return false;
            poll(&(struct pollfd){.fd = child->input, .events = POLLOUT}, 1, WAIT_MILLISECONDS);
        } else {
            int status;
            return wait_for_exit(child, &status, error) && fail_in_own_words(child, status, error);
        }
    }
    return true;
}

bool child_finish(Child *child, Error *error) {
    int status;
    return wait_for_exit(child, &status, error) && (status == 0 || fail_in_own_words(child, status, error));
}

void child_release(Child *child) {
    if (!child->name) return;
    if (child->process) {
        kill(-child->process, SIGKILL);
        while (waitpid(child->process, NULL, 0) < 0 && errno == EINTR) continue;
    }
    close_input(child);
    if (child->messages) (void)fclose(child->messages);
    *child = (Child){0};
}
