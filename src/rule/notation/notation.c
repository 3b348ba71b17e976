#include "rule/notation/notation.h"

#include <stdio.h>
#include <string.h>

#include "rule/named.h"
#include "rule/notation/birth_survival.h"
#include "rule/notation/generations.h"
#include "rule/notation/history.h"
#include "rule/notation/larger.h"
#include "rule/two_state.h"

static bool starts_with_number(Scanner scanner, const char *prefix) {
    return scanner_accept(&scanner, prefix) && scanner_at_digit(&scanner);
}

// Wn grows downwards on the plane, and ECAn runs within each row.
static Rule *parse_elementary(Scanner *scanner, bool stays_in_row) {
    int64_t number = 0;
    if (!scanner_number(scanner, "a rule number", 0, 255, &number) || !scanner_expect_end(scanner))
        return NULL;
    if (!stays_in_row && number % 2) {
        scanner_refuse(scanner, "a W rule must be even; ECA rules can be odd");
        return NULL;
    }
    MooreTable table;
    for (unsigned cells = 0; cells < MOORE_NEIGHBORHOODS; cells++)
        table.next[cells] = stays_in_row ? number >> (cells >> 3 & 7) & 1
                                         : cells & MOORE_CENTER || number >> (cells >> 6) & 1;
    char name[16];
    snprintf(name, sizeof name, "%s%d", stays_in_row ? "ECA" : "W", (int)number);
    RuleLabel label = {.name = name, .states = 2, .is_one_dimensional = stays_in_row};
    return two_state_create(&table, &label, scanner->error);
}

static StateScheme accept_markup(Scanner *scanner) {
    return scanner_accept(scanner, "History") ? STATES_HISTORY
           : scanner_accept(scanner, "Super") ? STATES_SUPER
                                              : STATES_PLAIN;
}

// Whether a MAP can end here. Base64 has letters and slashes too, so only what follows can tell.
static bool ends_map(Scanner rest) {
    scanner_accept(&rest, "==");
    if (starts_with_number(rest, "/"))
        rest.at += 1 + strspn(rest.at + 1, "0123456789");
    else
        accept_markup(&rest);
    return scanner_at_end(&rest);
}

static bool parse_map(Scanner *scanner, BaseRule *base, int64_t *states) {
    static const unsigned NEIGHBORS[] = {MOORE_RING, MOORE_HEXAGONAL, MOORE_VON_NEUMANN};
    const char *digits = scanner->at;
    size_t available = base_rule_map_digits(digits);
    for (size_t i = 0; i < COUNT_OF(NEIGHBORS); i++) {
        size_t length = base_rule_map_length(NEIGHBORS[i]);
        if (length > available || !ends_map((Scanner){.at = digits + length})) continue;
        scanner->at += length;
        scanner_accept(scanner, "==");
        base_rule_of_map(digits, NEIGHBORS[i], scanner_at_end(scanner), base);
        return !scanner_accept(scanner, "/") ||
               scanner_number(scanner, "a number of states", 2, MAX_STATES, states);
    }
    scanner->at += available;
    return scanner_fail(scanner, "a MAP of 86, 22 or 6 base64 digits (this has %zu)", available);
}

// Reads the "HighLife" of "HighLifeHistory".
static bool accept_named_base(Scanner *scanner, BaseRule *base) {
    char name[MOORE_NAME_SIZE];
    for (size_t length = 1; length < sizeof name && scanner->at[length - 1]; length++) {
        Scanner rest = {.at = scanner->at + length};
        if (accept_markup(&rest) == STATES_PLAIN || !scanner_at_end(&rest)) continue;
        snprintf(name, length + 1, "%s", scanner->at);
        const NamedRule *named = named_rule_find(name);
        if (!named) return false;
        int64_t states = 0;
        Scanner definition = {named->definition, named->definition, scanner->error};
        if (!birth_survival_parse(&definition, base, &states) || states || *definition.at) return false;
        scanner->at += length;
        return true;
    }
    return false;
}

static Rule *parse_range_one(Scanner *scanner) {
    BaseRule base;
    int64_t states = 0;
    if (!accept_named_base(scanner, &base) &&
        !(scanner_accept(scanner, "MAP") ? parse_map : birth_survival_parse)(scanner, &base, &states))
        return NULL;
    StateScheme markup = states ? STATES_PLAIN : accept_markup(scanner);
    if (!scanner_expect_end(scanner)) return NULL;
    if (states) return generations_create(&base, (int)states, scanner->error);
    if (markup == STATES_PLAIN) return base_rule_create(&base, scanner->error);
    if (!base.table.next[0]) return history_create(&base, markup, scanner->error);
    scanner_refuse(scanner, "History and Super rules cannot have B0");
    return NULL;
}

Rule *notation_parse(const char *text, Error *error) {
    Scanner scanner = {text, text, error};
    if (starts_with_number(scanner, "W") && scanner_accept(&scanner, "W"))
        return parse_elementary(&scanner, false);
    if (scanner_accept(&scanner, "ECA")) return parse_elementary(&scanner, true);
    return larger_is_next(&scanner) ? larger_parse(&scanner) : parse_range_one(&scanner);
}

bool notation_is_likely(const char *text) {
    static const char *const BEFORE_NUMBER[] = {"", "/", "B", "S", "G", "R", "W", "ECA"};
    Scanner scanner = {.at = text};
    for (size_t i = 0; i < COUNT_OF(BEFORE_NUMBER); i++)
        if (starts_with_number(scanner, BEFORE_NUMBER[i])) return true;
    if (scanner_accept(&scanner, "B") || scanner_accept(&scanner, "S")) return strchr(text, '/') != NULL;
    return strncmp(text, "MAP", 3) == 0 || strncmp(text, "//", 2) == 0;
}
