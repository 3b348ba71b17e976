// Runs one command of the program, which is the module scripts/cellua/command/NAME.lua, in a state of its
// own.
#pragma once

#include <stddef.h>

#include "base/error.h"

typedef struct Setting {
    const char *name;  // the option's long name
    const char *value; // NULL for a flag
    bool repeats;      // the command gets a list of all its values, not the last
} Setting;

typedef struct Request {
    const char *command;
    const char **operands;
    size_t operand_count;
    Setting *settings;
    size_t setting_count;
} Request;

// What the command may print with.
typedef struct Console {
    bool (*write)(const char *data, size_t size, Error *error);
    void (*note)(const char *line);
} Console;

bool script_run_command(const Request *request, const Console *console, Error *error);
