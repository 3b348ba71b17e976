// Reads a @TABLE, and writes out its variables and symmetries.
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "rule/file/rule_file.h"
#include "rule/file/transitions.h"

// A variable, or a state that is written out.
typedef struct Term {
    Span name;
    uint16_t set;
    uint16_t count;     // of its values
    size_t first_value; // in the reader's `values`, where they keep the order in which they were listed
} Term;

typedef struct TableReader {
    Section *section;
    TransitionList table;
    int rotations; // 0 until the symmetries are known
    bool reflects;
    Memo names;  // a value is the number of a term
    Term *terms; // the states come first
    uint8_t *values;
    size_t term_count, term_capacity, value_count, value_capacity;
} TableReader;

static bool add_term(TableReader *reader, Span name, const uint8_t *values, size_t count) {
    Error *error = reader->section->error;
    StateSet set = {0};
    for (size_t i = 0; i < count; i++) state_set_add(&set, values[i]);
    uint32_t number = 0;
    if (!memo_add(&reader->table.sets, &set, sizeof set, &number, error) ||
        !RESERVE(reader->terms, reader->term_capacity, reader->term_count + 1, error) ||
        !RESERVE(reader->values, reader->value_capacity, reader->value_count + count, error))
        return false;
    if (reader->term_count >= TABLE_MAX_TERMS)
        return section_fail(reader->section, "too many variables: the limit is %d", TABLE_MAX_TERMS);
    memcpy(reader->values + reader->value_count, values, count);
    reader->terms[reader->term_count++] =
        (Term){name, (uint16_t)number, (uint16_t)count, reader->value_count};
    reader->value_count += count;
    return true;
}

static bool read_states(TableReader *reader, Span value) {
    int64_t states = 0;
    if (reader->table.states) return section_fail(reader->section, "n_states is given twice");
    if (!section_number(reader->section, value, "a number of states", 2, MAX_STATES, &states)) return false;
    reader->table.states = (int)states;
    for (int state = 0; state < states; state++)
        if (!add_term(reader, span_of(""), &(uint8_t){(uint8_t)state}, 1)) return false;
    return true;
}

static bool read_neighborhood(TableReader *reader, Span value) {
    if (reader->table.neighborhood) return section_fail(reader->section, "neighborhood is given twice");
    for (size_t i = 0; i < TABLE_NEIGHBORHOOD_COUNT; i++)
        if (span_equals(value, TABLE_NEIGHBORHOODS[i].name))
            reader->table.neighborhood = &TABLE_NEIGHBORHOODS[i];
    return reader->table.neighborhood ||
           section_fail(reader->section,
                        "expected Moore, vonNeumann, hexagonal or oneDimensional, not \"%.*s\"",
                        QUOTED(value));
}

static bool read_symmetries(TableReader *reader, Span value) {
    const TableNeighborhood *neighborhood = reader->table.neighborhood;
    if (!neighborhood) return section_fail(reader->section, "neighborhood must come before symmetries");
    if (reader->rotations) return section_fail(reader->section, "symmetries is given twice");
    reader->table.permutes = span_equals(value, "permute");
    reader->rotations = 1;
    if (reader->table.permutes || span_equals(value, "none")) return true;
    for (Span known = span_of(neighborhood->symmetries); !span_is_empty(known);) {
        Span name = span_take_word(&known);
        if (span_size(name) != span_size(value) || strncasecmp(name.at, value.at, span_size(name)) != 0)
            continue;
        if (span_take(&name, "rotate")) reader->rotations = *name.at - '0';
        reader->reflects = span_find(name, "reflect") != NULL;
        // In one dimension a mirror is a half turn.
        if (neighborhood == &TABLE_NEIGHBORHOODS[TABLE_ONE_DIMENSIONAL]) reader->rotations = 2;
        return true;
    }
    return section_fail(reader->section, "expected a symmetry of %s (none permute %s), not \"%.*s\"",
                        neighborhood->name, neighborhood->symmetries, QUOTED(value));
}

static Span take_token(Span *line, const char *separators) {
    while (!span_is_empty(*line) && strchr(separators, *line->at)) line->at++;
    const char *start = line->at;
    while (!span_is_empty(*line) && !strchr(separators, *line->at)) line->at++;
    return (Span){start, line->at};
}

static bool find_term(const TableReader *reader, Span token, const Term **term) {
    uint32_t name = memo_find(&reader->names, token.at, span_size(token));
    int64_t number = 0;
    if (name != MEMO_UNSET)
        number = reader->names.entries[name].value;
    else if (!is_digit(*token.at))
        return section_fail(reader->section, "expected a state or a declared variable, not \"%.*s\"",
                            QUOTED(token));
    else if (!section_number(reader->section, token, "a state", 0, reader->table.states - 1, &number))
        return false;
    *term = &reader->terms[number];
    return true;
}

static bool read_variable(TableReader *reader, Span line) {
    static const char SEPARATORS[] = "={,} \t";
    Span name = take_token(&line, SEPARATORS);
    StateSet seen = {0};
    uint8_t values[MAX_STATES];
    size_t count = 0;
    for (Span token; token = take_token(&line, SEPARATORS), !span_is_empty(token);) {
        const Term *term = NULL;
        if (!find_term(reader, token, &term)) return false;
        for (size_t i = 0; i < term->count; i++) {
            uint8_t state = reader->values[term->first_value + i];
            if (!state_set_has(&seen, state)) values[count++] = state;
            state_set_add(&seen, state);
        }
    }
    if (count == 0) return section_fail(reader->section, "expected a variable such as \"var a={0,1}\"");
    uint32_t entry = 0;
    if (!memo_add(&reader->names, name.at, span_size(name), &entry, reader->section->error)) return false;
    reader->names.entries[entry].value = (uint32_t)reader->term_count;
    return add_term(reader, name, values, count);
}

static int compare_sets(const void *a, const void *b) {
    return *(const uint16_t *)a - *(const uint16_t *)b;
}

static bool add_images(TableReader *reader, Transition *transition) {
    TransitionList *table = &reader->table;
    int ring = table->neighborhood->cell_count - 1;
    if (table->permutes) qsort(transition->sets + 1, (size_t)ring, sizeof *transition->sets, compare_sets);
    for (int direction = 1; direction >= (reader->reflects ? -1 : 1); direction -= 2) {
        for (int shift = 0; shift < ring; shift += ring / reader->rotations) {
            if (!RESERVE(table->transitions, table->transition_capacity, table->transition_count + 1,
                         reader->section->error))
                return false;
            Transition *image = &table->transitions[table->transition_count++];
            *image = *transition;
            for (int i = 0; i < ring; i++)
                image->sets[1 + i] = transition->sets[1 + (ring + shift + direction * i) % ring];
        }
    }
    return true;
}

static bool precedes(Span a, Span b) {
    int order = memcmp(a.at, b.at, (size_t)min64((int64_t)span_size(a), (int64_t)span_size(b)));
    return order < 0 || (order == 0 && span_size(a) < span_size(b));
}

// The variables that a line uses twice, in alphabetical order.
typedef struct Bindings {
    const Term *terms[TABLE_MAX_CELLS];
    int count;
    int64_t combinations;
} Bindings;

static Bindings find_bindings(const Term *const *terms, int count) {
    Bindings bindings = {.combinations = 1};
    for (int i = 0; i < count; i++) {
        int earlier_uses = 0;
        for (int j = 0; j < i; j++) earlier_uses += terms[j] == terms[i];
        if (earlier_uses != 1 || terms[i]->count == 1) continue;
        int place = bindings.count++;
        for (; place > 0 && precedes(terms[i]->name, bindings.terms[place - 1]->name); place--)
            bindings.terms[place] = bindings.terms[place - 1];
        bindings.terms[place] = terms[i];
        bindings.combinations *= terms[i]->count;
    }
    return bindings;
}

// The first variable changes fastest.
static uint16_t bound_set(const TableReader *reader, const Bindings *bindings, int64_t combination,
                          const Term *term) {
    for (int i = 0; i < bindings->count; combination /= bindings->terms[i++]->count)
        if (bindings->terms[i] == term)
            return reader->values[term->first_value + (size_t)(combination % term->count)];
    return term->set;
}

static bool add_transitions(TableReader *reader, const Term *const *terms) {
    int cells = reader->table.neighborhood->cell_count;
    Bindings bindings = find_bindings(terms, cells + 1);
    if (bound_set(reader, &bindings, 0, terms[cells]) >= reader->table.states)
        return section_fail(reader->section,
                            "the new state \"%.*s\" has several values and is not among the inputs",
                            QUOTED(terms[cells]->name));
    int64_t added = bindings.combinations * reader->rotations * (reader->reflects ? 2 : 1);
    if ((int64_t)reader->table.transition_count + added > TABLE_MAX_TRANSITIONS)
        return section_fail(reader->section,
                            "the table is too large: with its repeated variables and symmetries written out, "
                            "it passes the limit of %d transitions",
                            TABLE_MAX_TRANSITIONS);
    for (int64_t combination = 0; combination < bindings.combinations; combination++) {
        Transition transition = {.next = bound_set(reader, &bindings, combination, terms[cells])};
        for (int i = 0; i < cells; i++)
            transition.sets[i] = bound_set(reader, &bindings, combination, terms[i]);
        if (!add_images(reader, &transition)) return false;
    }
    return true;
}

static bool read_transition(TableReader *reader, Span line) {
    int entries = reader->table.neighborhood->cell_count + 1;
    Span rest = line, first_word = span_take_word(&rest);
    bool is_packed = reader->table.states <= 10 && !span_has(line, ',') && span_size(first_word) > 1 &&
                     span_has_only(first_word, "0123456789");
    if (is_packed) line = first_word;
    const Term *terms[TABLE_MAX_CELLS + 1] = {0};
    for (int i = 0; i < entries; i++) {
        Span token = is_packed ? (Span){line.at, line.at + !span_is_empty(line)} : take_token(&line, ", \t");
        if (span_is_empty(token))
            return section_fail(reader->section, "a transition has %d entries here, not %d", entries, i);
        if (!find_term(reader, token, &terms[i])) return false;
        line.at = token.end;
    }
    return add_transitions(reader, terms);
}

static bool check_settings(const TableReader *reader) {
    return (reader->table.states && reader->rotations) ||
           section_fail(reader->section, "a @TABLE starts with n_states, neighborhood and symmetries");
}

static bool read_line(TableReader *reader, Span line) {
    Span value = line, key = span_trim(span_take_until(&value, ':'));
    value = span_trim(value);
    if (span_equals(key, "n_states")) return read_states(reader, value);
    if (span_equals(key, "neighborhood")) return read_neighborhood(reader, value);
    if (span_equals(key, "symmetries")) return read_symmetries(reader, value);
    if (!check_settings(reader)) return false;
    return span_take(&line, "var ") || span_take(&line, "var\t") ? read_variable(reader, line)
                                                                 : read_transition(reader, line);
}

Rule *rule_table_parse(Section *section, RuleLabel label) {
    TableReader reader = {.section = section};
    bool ok = true;
    for (Span line; ok && section_next_line(section, &line);) ok = read_line(&reader, line);
    Rule *rule = NULL;
    if (ok && check_settings(&reader)) {
        label.states = reader.table.states;
        if (reader.table.neighborhood == &TABLE_NEIGHBORHOODS[TABLE_HEXAGONAL])
            label.lattice = LATTICE_HEXAGONAL;
        label.is_one_dimensional = reader.table.neighborhood == &TABLE_NEIGHBORHOODS[TABLE_ONE_DIMENSIONAL];
        rule = transitions_compile(&reader.table, &label, section->error);
    }
    transitions_destroy(&reader.table);
    memo_destroy(&reader.names);
    memory_free(reader.terms);
    memory_free(reader.values);
    return rule;
}
