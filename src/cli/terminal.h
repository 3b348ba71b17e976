// Data goes to standard output as it is. Everything else goes to standard error, with control characters
// escaped, since a message may quote a stranger's file.
#pragma once

#include <stddef.h>

#include "base/error.h"

// Takes over warnings, and progress if standard error is a terminal. Quiet leaves only warnings and errors.
void terminal_open(bool is_quiet);

bool terminal_write(const char *data, size_t size, Error *error);
// Also reports the failure of any earlier write, such as a script's `print`.
bool terminal_flush(Error *error);

void terminal_note(const char *line);
void terminal_error(const Error *error);
