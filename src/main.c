// Reads the command line, runs the command, and turns its ending into an exit status.
#include <stdlib.h>

#include "base/poll.h"
#include "cli/help.h"
#include "cli/parse.h"
#include "cli/signals.h"
#include "cli/terminal.h"
#include "kernel/isa.h"

enum { EXIT_USAGE = 2 };

static bool perform(const CommandLine *line, Error *error) {
    if (line->wants_help) {
        help_print(line->names_command ? line->command : NULL);
        return true;
    }
    if (!isa_check_environment(error)) return false;
    if (line->wants_version) {
        help_print_version();
        return true;
    }
    return script_run_command(&line->request, &(Console){terminal_write, terminal_note}, error);
}

static int report(bool ok, const Error *error) {
    bool is_quiet = ok || error->kind == ERROR_CLOSED_PIPE ||
                    (interrupt_signal() == SIGPIPE && error->kind == ERROR_INTERRUPTED);
    if (!is_quiet) terminal_error(error);
    if (interrupt_signal()) return signal_status(interrupt_signal());
    if (ok) return EXIT_SUCCESS;
    if (error->kind == ERROR_CLOSED_PIPE) return signal_status(SIGPIPE);
    return error->kind == ERROR_USAGE ? EXIT_USAGE : EXIT_FAILURE;
}

int main(int count, char **words) {
    signals_install();
    CommandLine line;
    Error error;
    bool ok = command_line_parse(count, words, &line, &error);
    terminal_open(line.is_quiet);
    ok = ok && perform(&line, &error) && terminal_flush(&error);
    command_line_destroy(&line);
    return report(ok, &error);
}
