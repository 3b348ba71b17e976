#include "cli/terminal.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/poll.h"
#include "base/utf8.h"
#include "cli/bar.h"
#include "cli/signals.h"

static bool shows_notes;

static void put_escaped(const char *text) {
    for (size_t at = 0, size = strlen(text); at < size;) {
        uint32_t code;
        size_t length = utf8_decode(text + at, size - at, &code);
        if (length && (!is_control_character(code) || code == '\n' || code == '\t')) {
            (void)fwrite(text + at, 1, length, stderr);
            at += length;
        } else {
            (void)fprintf(stderr, "\\x%02x", (unsigned char)text[at++]);
        }
    }
}

static void put_line(const char *prefix, const char *text) {
    flockfile(stderr);
    bar_erase();
    (void)fputs(prefix, stderr);
    put_escaped(text);
    (void)fputc('\n', stderr);
    funlockfile(stderr);
}

static void put_warning(const char *message) {
    put_line("cellua: warning: ", message);
}

void terminal_open(bool is_quiet) {
    static char buffer[BUFSIZ];
    (void)setvbuf(stderr, buffer, _IOLBF, sizeof buffer);
    shows_notes = !is_quiet;
    warning_set_handler(put_warning);
    if (!is_quiet && isatty(STDERR_FILENO)) progress_set_handler(bar_show);
}

bool terminal_flush(Error *error) {
    errno = EIO; // if only an earlier write failed, its cause is lost
    return (fflush(stdout) == 0 && !ferror(stdout)) || fail_with_errno(error, "cannot write standard output");
}

bool terminal_write(const char *data, size_t size, Error *error) {
    if (fwrite(data, 1, size, stdout) == size) return terminal_flush(error);
    return fail_with_errno(error, "cannot write standard output");
}

void terminal_note(const char *line) {
    (void)fflush(stdout);
    if (shows_notes && interrupt_signal() != SIGPIPE) put_line("", line);
}

void terminal_error(const Error *error) {
    (void)fflush(stdout);
    put_line("cellua: ", error->message);
    if (error->kind == ERROR_USAGE) put_line("", "Try 'cellua --help'.");
}
