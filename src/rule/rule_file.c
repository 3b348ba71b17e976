#include "rule/rule_file.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/bytes.h"
#include "base/memory.h"

bool section_next_line(Section *section, Span *line) {
    while (!span_is_empty(section->rest) && *section->rest.at != '@') {
        Span whole = span_take_line(&section->rest);
        section->line++;
        *line = span_trim(span_take_until(&whole, '#'));
        if (!span_is_empty(*line)) return true;
    }
    return false;
}

bool section_fail(const Section *section, const char *format, ...) {
    char cause[ERROR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return fail(section->error, "%s:%" PRId64 ": %s", section->file->path, section->line, cause);
}

// Eats the digits at the front. A number too large to matter stops growing.
static int64_t take_number(Span *span) {
    int64_t value = 0;
    for (; is_digit(span_first(*span)); span->at++) value = min64(10 * value + *span->at - '0', INT32_MAX);
    return value;
}

bool section_number(const Section *section, Span word, const char *what, int64_t lowest, int64_t highest,
                    int64_t *number) {
    Span rest = word;
    *number = take_number(&rest);
    if (rest.at > word.at && span_is_empty(rest) && *number >= lowest && *number <= highest) return true;
    return section_fail(section, "expected %s from %" PRId64 " to %" PRId64 ", not \"%.*s\"", what, lowest,
                        highest, QUOTED(word));
}

// Moves past the next line that opens a section, and gives that line.
static bool next_heading(Section *section, Span *heading) {
    while (!span_is_empty(section->rest)) {
        *heading = span_take_line(&section->rest);
        section->line++;
        if (span_first(*heading) == '@') return true;
    }
    return false;
}

static bool find_section(Section *section, const char *title, Span *arguments) {
    while (next_heading(section, arguments))
        if (span_equals(span_take_word(arguments), title)) return true;
    return false;
}

Span rule_file_name(Span text) {
    Span arguments;
    return find_section(&(Section){.rest = text}, "@RULE", &arguments) ? span_take_word(&arguments)
                                                                       : span_of("");
}

// Colours as the file gives them. A gradient has to wait until the number of states is known.
typedef struct Palette {
    RuleColor colors[MAX_STATES];
    RuleColor gradient[2];
    bool is_used;
} Palette;

static RuleColor color_of(const int64_t parts[3]) {
    return (RuleColor){true, (uint8_t)parts[0], (uint8_t)parts[1], (uint8_t)parts[2]};
}

// Like Golly, this skips what it cannot use: people write remarks among the colours.
static void read_color(Span line, Palette *palette) {
    int64_t numbers[6];
    size_t count = 0;
    for (; count < COUNT_OF(numbers) && is_digit(span_first(line)); count++) {
        if ((numbers[count] = take_number(&line)) > UINT8_MAX) break;
        span_take(&line, ",");
        span_skip_blanks(&line);
    }
    if (count == 6) {
        palette->gradient[0] = color_of(numbers);
        palette->gradient[1] = color_of(numbers + 3);
        memset(palette->colors + 1, 0, sizeof palette->colors - sizeof *palette->colors);
    } else if (count >= 4) {
        palette->colors[numbers[0]] = color_of(numbers + 1);
    }
    palette->is_used |= count >= 4;
}

static uint8_t blend(int from, int to, int step, int steps) {
    return (uint8_t)(from + (to - from) * step / (steps > 0 ? steps : 1));
}

static bool add_colors(Rule *rule, Section section) {
    Palette palette = {0};
    Span line;
    if (find_section(&section, "@COLORS", &line))
        while (section_next_line(&section, &line)) read_color(line, &palette);
    if (!palette.is_used) return true;
    if (!(rule->colors = memory_new((size_t)rule->states, sizeof *rule->colors, section.error))) return false;
    RuleColor from = palette.gradient[0], to = palette.gradient[1];
    for (int state = 0, steps = rule->states - 2; state < rule->states; state++) {
        rule->colors[state] = palette.colors[state];
        if (state > 0 && from.is_set && !palette.colors[state].is_set)
            rule->colors[state] = (RuleColor){true, blend(from.red, to.red, state - 1, steps),
                                              blend(from.green, to.green, state - 1, steps),
                                              blend(from.blue, to.blue, state - 1, steps)};
    }
    return true;
}

// The source starts with the name that the rule goes by, which is how a pattern file finds it again.
static bool add_source(Rule *rule, Section section) {
    Section after_name = section;
    Span arguments;
    Span body = find_section(&after_name, "@RULE", &arguments) ? after_name.rest : section.rest;
    Bytes source = {0};
    bool ok = bytes_print(&source, section.error, "@RULE %s\n", rule->name) &&
              bytes_append(&source, body.at, span_size(body), section.error);
    rule->source = source.data;
    return ok;
}

static Rule *parse_transitions(Section section) {
    RuleLabel label = {.name = section.file->name};
    Span heading;
    while (next_heading(&section, &heading)) {
        Span title = span_take_word(&heading);
        if (span_equals(title, "@TABLE")) return rule_table_parse(&section, label);
        if (span_equals(title, "@TREE")) return rule_tree_parse(&section, label);
    }
    fail(section.error, "%s: not a rule file: no line starts with @TABLE or @TREE", section.file->path);
    return NULL;
}

Rule *rule_file_parse(const RuleFile *file, Error *error) {
    Section whole = {file, file->text, file->first_line - 1, error};
    Rule *rule = parse_transitions(whole);
    if (rule && add_colors(rule, whole) && (file->is_well_known || add_source(rule, whole))) return rule;
    rule_release(rule);
    return NULL;
}
