#include "cli/help.h"

#include <stdio.h>

#include "kernel/isa.h"

enum { HELP_COLUMN = 26 };

static void print_option(const Option *option) {
    int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
    width += printf("--%s%s%s", option->name, option->value ? " " : "", option->value ? option->value : "");
    if (width > HELP_COLUMN) printf("\n");
    printf("%*s  %s\n", width > HELP_COLUMN ? HELP_COLUMN : HELP_COLUMN - width, "", option->help);
}

static void print_options(unsigned commands) {
    const char *heading = NULL;
    for (const Option *option = OPTIONS; option->name; option++) {
        if (option->heading) heading = option->heading;
        if (!(option->commands & commands)) continue;
        if (heading) printf("\n%s:\n", heading);
        heading = NULL;
        print_option(option);
    }
}

void help_print(const Command *only) {
    unsigned commands = only ? only->bit : ANY_COMMAND;
    printf("Usage:\n");
    for (const Command *command = COMMANDS; command->name; command++)
        if (command->bit & commands) printf("%s", command->usage);
    printf("\n%s", (only ? only : COMMANDS)->summary);
    print_options(commands);
    printf("\nExamples:\n");
    for (const Command *command = COMMANDS; command->name; command++)
        if (command->bit & commands) printf("%s", command->examples);
}

void help_print_version(void) {
    printf("cellua %s (%s)\n", CELLUA_VERSION, isa_name());
}
