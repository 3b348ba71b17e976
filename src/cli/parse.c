#include "cli/parse.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/pool.h"
#include "base/spelling.h"
#include "rule/parse.h"

// What getopt_long gives for an operand, and for OPTIONS[0] by its long name.
enum { OPERAND = 1, FIRST_LONG_OPTION = 256 };

typedef struct Grammar {
    char letters[2 * MAX_OPTIONS + 3];
    struct option names[MAX_OPTIONS];
} Grammar;

static void describe_options(Grammar *grammar) {
    *grammar = (Grammar){.letters = "-:"};
    char *end = grammar->letters + strlen(grammar->letters);
    for (int i = 0; OPTIONS[i].name; i++) {
        const Option *option = &OPTIONS[i];
        grammar->names[i] = (struct option){option->name, option->value ? required_argument : no_argument,
                                            NULL, FIRST_LONG_OPTION + i};
        if (option->letter) *end++ = option->letter;
        if (option->letter && option->value) *end++ = ':';
    }
}

static const Option *find_option(int code) {
    if (code >= FIRST_LONG_OPTION) return &OPTIONS[code - FIRST_LONG_OPTION];
    for (const Option *option = OPTIONS; code && option->name; option++)
        if (option->letter == code) return option;
    return NULL;
}

static bool has_option(unsigned commands, const char *name) {
    for (const Option *option = OPTIONS; option->name; option++)
        if (option->commands & commands && strcmp(option->name, name) == 0) return true;
    return false;
}

// getopt_long would take an abbreviation, which a later option could make ambiguous.
static bool check_long_name(const char *word, Error *error) {
    if (strncmp(word, "--", 2) != 0) return true;
    char name[64] = "";
    size_t length = strcspn(word + 2, "=");
    memcpy(name, word + 2, length < sizeof name ? length : sizeof name - 1);
    if (has_option(ANY_COMMAND, name)) return true;
    const char *nearest = NULL;
    int least = SPELLING_UNLIKE;
    for (const Option *option = OPTIONS; option->name; option++) {
        int distance = spelling_distance(name, option->name);
        if (distance < least) nearest = option->name;
        if (distance < least) least = distance;
    }
    if (!nearest) return fail_as(error, ERROR_USAGE, "unknown option --%s", name);
    return fail_as(error, ERROR_USAGE, "unknown option --%s (did you mean --%s?)", name, nearest);
}

static bool set_threads(const char *text, Error *error) {
    char *end;
    long threads = strtol(text, &end, 10);
    if (*end || threads < 1 || threads > POOL_MAX_THREADS)
        return fail_as(error, ERROR_USAGE, "--threads must be from 1 to %d, not \"%s\"", POOL_MAX_THREADS,
                       text);
    pool_set_threads((int)threads);
    return true;
}

static bool set_memory(const char *text, Error *error) {
    static const char units[] = "KMGT";
    char *end;
    double bytes = strtod(text, &end);
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    if (unit) bytes *= (double)((uint64_t)1 << 10 * (unit - units + 1));
    end += unit != NULL;
    bool ends_well = !*end || strcasecmp(end, "B") == 0 || (unit && strcasecmp(end, "iB") == 0);
    if (!(ends_well && bytes >= 1 && bytes < (double)SIZE_MAX))
        return fail_as(error, ERROR_USAGE, "--memory must be a size such as 500M or 4G, not \"%s\"", text);
    memory_set_limit((size_t)bytes);
    return true;
}

static bool take_option(CommandLine *line, const Option *option, const char *value, Error *error) {
    const char *name = option->name;
    line->request.settings[line->request.setting_count++] = (Setting){name, value, option->repeats};
    if (strcmp(name, "help") == 0) line->wants_help = true;
    if (strcmp(name, "version") == 0) line->wants_version = true;
    if (strcmp(name, "quiet") == 0) line->is_quiet = true;
    if (!value) return true;
    if (strcmp(name, "threads") == 0) return set_threads(value, error);
    if (strcmp(name, "memory") == 0) return set_memory(value, error);
    return strcmp(name, "rules-dir") != 0 || rule_add_folder(value, error);
}

static void take_operand(CommandLine *line, const char *word) {
    bool is_first = !line->names_command && line->request.operand_count == 0;
    if (is_first && strcmp(word, "help") == 0) {
        line->wants_help = true;
        return;
    }
    for (const Command *command = COMMANDS; is_first && command->name; command++) {
        if (strcmp(command->name, word) != 0) continue;
        line->command = command;
        line->names_command = true;
        return;
    }
    line->request.operands[line->request.operand_count++] = word;
}

static bool refuse_option(int code, const char *word, Error *error) {
    const Option *option = find_option(optopt);
    if (!option) return fail_as(error, ERROR_USAGE, "unknown option %s", word);
    if (code == ':')
        return fail_as(error, ERROR_USAGE, "--%s needs a value: %s", option->name, option->value);
    return fail_as(error, ERROR_USAGE, "--%s takes no value", option->name);
}

static bool take_words(int count, char **words, CommandLine *line, Error *error) {
    Grammar grammar;
    describe_options(&grammar);
    while (optind < count) {
        const char *word = words[optind];
        int code = getopt_long(count, words, grammar.letters, grammar.names, NULL);
        if (code == -1) break;
        if (!check_long_name(word, error)) return false;
        if (code == '?' || code == ':') return refuse_option(code, word, error);
        const Option *option = find_option(code);
        if (code == OPERAND)
            take_operand(line, word);
        else if (!take_option(line, option, option->value ? optarg : NULL, error))
            return false;
    }
    while (optind < count) line->request.operands[line->request.operand_count++] = words[optind++];
    return true;
}

// Only a script takes further operands, so such a first word is no pattern.
static bool check_first_word(const CommandLine *line, Error *error) {
    const Request *request = &line->request;
    if (line->names_command || request->operand_count < 2 || strchr(request->operands[0], '.')) return true;
    for (const Command *command = COMMANDS; command->name; command++)
        if (spelling_distance(request->operands[0], command->name) != SPELLING_UNLIKE)
            return fail_as(error, ERROR_USAGE, "unknown command %s (did you mean %s?)", request->operands[0],
                           command->name);
    return true;
}

static bool check_command(const CommandLine *line, Error *error) {
    const Command *command = line->command;
    const Request *request = &line->request;
    for (size_t i = 0; i < request->setting_count; i++)
        if (!has_option(command->bit, request->settings[i].name))
            return fail_as(error, ERROR_USAGE, "the command %s has no option --%s", command->name,
                           request->settings[i].name);
    bool lacks = request->operand_count < command->least_operands;
    if (!lacks && request->operand_count <= command->most_operands) return true;
    return fail_as(error, ERROR_USAGE, "too %s arguments\nUsage:\n%sFor example:\n%.*s",
                   lacks ? "few" : "many", command->usage, (int)strcspn(command->examples, "\n"),
                   command->examples);
}

bool command_line_parse(int count, char **words, CommandLine *line, Error *error) {
    *line = (CommandLine){.command = COMMANDS};
    size_t letters = 0; // a word such as -qg5 holds several options
    for (int i = 0; i < count; i++) letters += 1 + (words[i][0] == '-' ? strlen(words[i]) : 0);
    Request *request = &line->request;
    request->operands = memory_new((size_t)count, sizeof *request->operands, error);
    request->settings = request->operands ? memory_new(letters, sizeof *request->settings, error) : NULL;
    if (!request->settings || !take_words(count, words, line, error)) return false;
    request->command = line->command->name;
    return line->wants_help || line->wants_version ||
           (check_first_word(line, error) && check_command(line, error));
}

void command_line_destroy(CommandLine *line) {
    memory_free((void *)line->request.operands);
    memory_free(line->request.settings);
}
