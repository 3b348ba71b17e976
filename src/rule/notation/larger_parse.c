// The spellings of Larger than Life and HROT rules.
#include "rule/notation/larger.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

static bool parse_int(Scanner *scanner, const char *what, int lowest, int highest, int *number) {
    int64_t wide = 0;
    bool ok = scanner_number(scanner, what, lowest, highest, &wide);
    *number = (int)wide;
    return ok;
}

static bool parse_range(Scanner *scanner, LargerRule *larger) {
    return parse_int(scanner, "a range", 1, RULE_MAX_RANGE, &larger->shape.range);
}

static bool parse_states(Scanner *scanner, LargerRule *larger) {
    if (!parse_int(scanner, "a number of states", 0, MAX_STATES, &larger->states)) return false;
    if (larger->states < 2) larger->states = 2;
    return true;
}

// Two counts with `between` in between, which may be one count if the rule has lists.
static bool parse_counts(Scanner *scanner, const LargerRule *larger, const char *between, CountList *list) {
    int64_t lowest = 0;
    if (!scanner_number(scanner, "a count", 0, INT32_MAX, &lowest)) return false;
    int64_t highest = lowest;
    bool has_highest =
        larger->has_limits ? scanner_expect(scanner, between) : scanner_accept(scanner, between);
    if (has_highest ? !scanner_number(scanner, "an upper limit", lowest, INT32_MAX, &highest)
                    : larger->has_limits)
        return false;
    return count_list_add(list, lowest, highest, scanner->error);
}

static bool parse_list(Scanner *scanner, const LargerRule *larger, CountList *list) {
    if (larger->has_limits) return parse_counts(scanner, larger, "..", list);
    while (scanner_at_digit(scanner)) {
        if (!parse_counts(scanner, larger, "-", list)) return false;
        if (scanner->at[0] == ',' && is_digit(scanner->at[1])) scanner->at++;
    }
    return true;
}

// `other_length` is 0 unless two lengths will do.
static bool parse_hex(Scanner *scanner, size_t length, size_t other_length, Span *digits) {
    size_t found = strspn(scanner->at, HEX_DIGITS);
    if (found > 0 && (found == length || found == other_length)) {
        *digits = (Span){scanner->at, scanner->at + found};
        scanner->at += found;
        return true;
    }
    if (other_length)
        return scanner_fail(scanner, "%zu or %zu hexadecimal digits (there are %zu)", length, other_length,
                            found);
    return scanner_fail(scanner, "%zu hexadecimal digits (there are %zu)", length, found);
}

static bool parse_shape_digits(Scanner *scanner, LargerRule *larger) {
    Shape *shape = &larger->shape;
    size_t area = shape_area(shape->range);
    if (shape->letter == '@' ? !parse_hex(scanner, area / 4, 0, &shape->digits)
                             : !parse_hex(scanner, area, 2 * area, &shape->digits))
        return false;
    if (shape->letter == 'W' && scanner_accept(scanner, ",") &&
        !parse_hex(scanner, (size_t)larger->states, 0, &larger->state_weights))
        return false;
    larger->lattice = scanner_accept(scanner, "H")   ? LATTICE_HEXAGONAL
                      : scanner_accept(scanner, "L") ? LATTICE_TRIANGULAR
                                                     : LATTICE_SQUARE;
    return true;
}

static bool parse_shape(Scanner *scanner, LargerRule *larger) {
    char letter = (char)toupper((unsigned char)*scanner->at);
    if (!letter || !strchr(SHAPE_LETTERS, letter))
        return scanner_fail(scanner, "a neighbourhood (one of %s)", SHAPE_LETTERS);
    if (larger->shape.range > shape_max_range(letter)) {
        char reason[64];
        snprintf(reason, sizeof reason, "the range of N%c is at most %d", letter, shape_max_range(letter));
        return scanner_refuse(scanner, reason);
    }
    scanner->at++;
    larger->shape.letter = letter;
    larger->lattice = shape_lattice(letter);
    return (letter != '@' && letter != 'W') || parse_shape_digits(scanner, larger);
}

// After the range: ",C0,M1,S34..58,B34..45,NM" or ",C2,S6-9,12,B7-8,NN".
static bool parse_fields(Scanner *scanner, LargerRule *larger) {
    if (!scanner_expect(scanner, ",") || !scanner_expect(scanner, "C") || !parse_states(scanner, larger))
        return false;
    int middle = 0;
    larger->has_limits = scanner_accept(scanner, ",M");
    if (larger->has_limits && !parse_int(scanner, "a number", 0, 1, &middle)) return false;
    larger->counts_itself = middle;
    if (!scanner_expect(scanner, ",") || !scanner_expect(scanner, "S") ||
        !parse_list(scanner, larger, &larger->survival) || !scanner_expect(scanner, ",") ||
        !scanner_expect(scanner, "B") || !parse_list(scanner, larger, &larger->birth))
        return false;
    if (!larger->has_limits && scanner_at_end(scanner)) return true;
    if (!scanner_accept(scanner, ",")) return scanner_fail(scanner, "\",N\" and a neighbourhood");
    if (!larger->has_limits && scanner_at_end(scanner)) return true;
    return scanner_expect(scanner, "N") && parse_shape(scanner, larger);
}

// Birth limits, then survival limits, that count the cell itself: "34,45,34,58" or "34t45s34t58".
static bool parse_four_limits(Scanner *scanner, LargerRule *larger, const char *within, const char *between) {
    larger->has_limits = larger->counts_itself = true;
    return parse_counts(scanner, larger, within, &larger->birth) && scanner_expect(scanner, between) &&
           parse_counts(scanner, larger, within, &larger->survival);
}

// The lowest bit stands for the count 1.
static bool parse_count_mask(Scanner *scanner, const LargerRule *larger, CountList *list) {
    Span digits = {0};
    if (!parse_hex(scanner, shape_area(larger->shape.range) / 4, 0, &digits)) return false;
    for (int64_t bit = 0; bit < 4 * (int64_t)span_size(digits); bit++)
        if (hex_digit_value(digits.end[-1 - bit / 4]) >> bit % 4 & 1)
            if (!count_list_add(list, bit + 1, bit + 1, scanner->error)) return false;
    return true;
}

static bool parse_any_spelling(Scanner *scanner, LargerRule *larger) {
    if (scanner_at_digit(scanner))
        return parse_range(scanner, larger) && scanner_expect(scanner, ",") &&
               parse_four_limits(scanner, larger, ",", ",");
    bool states_lead = scanner_accept(scanner, "g");
    if (states_lead && !parse_states(scanner, larger)) return false;
    if (!scanner_expect(scanner, "R") || !parse_range(scanner, larger)) return false;
    if (!states_lead && scanner_peek(scanner) != 'b') return parse_fields(scanner, larger);
    if (!scanner_expect(scanner, "b")) return false;
    if (strpbrk(scanner->at, "tT") == scanner->at + strspn(scanner->at, DIGITS))
        return parse_four_limits(scanner, larger, "t", "s");
    return parse_count_mask(scanner, larger, &larger->birth) && scanner_expect(scanner, "s") &&
           parse_count_mask(scanner, larger, &larger->survival);
}

bool larger_is_next(const Scanner *scanner) {
    Scanner ahead = *scanner;
    bool states_lead = scanner_accept(&ahead, "g");
    const char *number = ahead.at;
    ahead.at += strspn(ahead.at, DIGITS);
    if (!states_lead && ahead.at > number) return *ahead.at == ',';
    return scanner_accept(&ahead, "r") && scanner_at_digit(&ahead);
}

Rule *larger_parse(Scanner *scanner) {
    LargerRule larger = {.shape.letter = 'M', .states = 2};
    bool is_read = parse_any_spelling(scanner, &larger) && scanner_expect_end(scanner);
    Rule *rule = is_read ? larger_create(&larger, scanner) : NULL;
    larger_destroy(&larger);
    return rule;
}
