// Splits the command line into a command, operands and options. What the values mean is the command's affair,
// except for those that set up the whole process, which take effect here.
#pragma once

#include "cli/commands.h"
#include "script/command.h"

typedef struct CommandLine {
    const Command *command;
    bool names_command; // rather than getting the default
    Request request;    // it borrows the words
    bool wants_help, wants_version, is_quiet;
} CommandLine;

// Destroy the line also after a failure.
bool command_line_parse(int count, char **words, CommandLine *line, Error *error);
void command_line_destroy(CommandLine *line);
