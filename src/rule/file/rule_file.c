#include "rule/file/rule_file.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/bytes.h"
#include "base/memory.h"

// Pasting indents a whole file, but remarks indent too, so an indented heading must look like nothing else.
static bool is_heading(Span line) {
    if (span_first(line) == '@') return true;
    Span title = span_take_word(&line);
    return span_first(title) == '@' && (span_is_empty(span_trim(line)) || span_equals(title, "@RULE"));
}

bool section_next_line(Section *section, Span *line) {
    while (!span_is_empty(section->rest)) {
        Span rest = section->rest, whole = span_take_line(&rest);
        if (is_heading(whole)) break;
        section->rest = rest;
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

bool section_number(const Section *section, Span word, const char *what, int64_t lowest, int64_t highest,
                    int64_t *number) {
    Span rest = word;
    *number = span_take_digits(&rest);
    if (rest.at > word.at && span_is_empty(rest) && *number >= lowest && *number <= highest) return true;
    return section_fail(section, "expected %s from %" PRId64 " to %" PRId64 ", not \"%.*s\"", what, lowest,
                        highest, QUOTED(word));
}

// Moves past the next line that opens a section, and gives that line.
static bool next_heading(Section *section, Span *heading) {
    while (!span_is_empty(section->rest)) {
        *heading = span_take_line(&section->rest);
        section->line++;
        if (is_heading(*heading)) return true;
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
typedef struct ColorLines {
    RuleColor colors[MAX_STATES];
    RuleColor gradient[2];
    bool is_used;
} ColorLines;

static RuleColor color_of(const int64_t parts[3]) {
    return (RuleColor){true, (uint8_t)parts[0], (uint8_t)parts[1], (uint8_t)parts[2]};
}

// Like Golly, this skips what it cannot use: people write remarks among the colours.
static void read_color(Span line, ColorLines *given) {
    int64_t numbers[6];
    size_t count = 0;
    for (; count < COUNT_OF(numbers) && is_digit(span_first(line)); count++) {
        if ((numbers[count] = span_take_digits(&line)) > UINT8_MAX) break;
        span_take(&line, ",");
        span_skip_blanks(&line);
    }
    if (count == 6) {
        given->gradient[0] = color_of(numbers);
        given->gradient[1] = color_of(numbers + 3);
        memset(given->colors + 1, 0, sizeof given->colors - sizeof *given->colors);
    } else if (count >= 4) {
        given->colors[numbers[0]] = color_of(numbers + 1);
    }
    given->is_used |= count >= 4;
}

static uint8_t blend(int from, int to, int step, int steps) {
    return (uint8_t)(from + (to - from) * step / (steps > 0 ? steps : 1));
}

static bool add_colors(Rule *rule, Section section) {
    ColorLines given = {0};
    Span line;
    if (find_section(&section, "@COLORS", &line))
        while (section_next_line(&section, &line)) read_color(line, &given);
    if (!given.is_used) return true;
    if (!(rule->colors = memory_new((size_t)rule->states, sizeof *rule->colors, section.error))) return false;
    RuleColor from = given.gradient[0], to = given.gradient[1];
    for (int state = 0, steps = rule->states - 2; state < rule->states; state++) {
        rule->colors[state] = given.colors[state];
        if (state > 0 && from.is_set && !given.colors[state].is_set)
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
    bool ok = bytes_print(&source, section.error, "@RULE %s\n", rule->name);
    while (ok && !span_is_empty(body)) {
        Span line = span_take_line(&body);
        if (is_heading(line)) line = span_trim(line); // Golly misses one that has blanks around it
        ok = bytes_append(&source, line.at, span_size(line), section.error) &&
             bytes_append(&source, "\n", 1, section.error);
    }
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
