// The one list of commands and options. Parsing, --help, the man page and the completions all come from it.
// Each command is carried out by scripts/cellua/command/NAME.lua.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Bits, so that an option can name the commands that take it.
enum { RUN = 1, IDENTIFY = 2, CONVERT = 4, SWEEP = 8, REPORT = 16, LIST = 32, ANY_COMMAND = 63 };

typedef struct Command {
    const char *name;
    unsigned bit;
    size_t least_operands, most_operands;
    const char *usage;    // whole lines
    const char *summary;  // whole lines
    const char *examples; // whole lines
} Command;

// The first is the default, and a NULL name ends the list.
extern const Command COMMANDS[];

typedef struct Option {
    const char *name;
    char letter;       // or 0
    const char *value; // what --help calls it; NULL for a flag
    unsigned commands;
    const char *help;
    bool repeats;
    const char *heading; // of the group that starts here
} Option;

enum { MAX_OPTIONS = 64 };

// A NULL name ends the list. A name may have a row for each of its meanings, if all are parsed alike.
extern const Option OPTIONS[MAX_OPTIONS];
