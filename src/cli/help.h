// --help and --version.
#pragma once

#include "cli/commands.h"

// For one command, or with NULL for all.
void help_print(const Command *only);
void help_print_version(void);
