#include "rule/notation/birth_survival.h"

#include <string.h>

// The conditions on one side of the slash.
typedef struct Half {
    char label; // 'b', 's' or 0
    unsigned counts, negated_counts;
    uint64_t lettered;        // the classes that were named
    const char *first_of[9];  // where each count stands, for messages
    const char *first_letter; // likewise
} Half;

static bool at_letter(const Scanner *scanner) {
    return *scanner->at && strchr("aceijknqrtwyz", scanner_peek(scanner));
}

static bool parse_letter(Scanner *scanner, int count, Half *half) {
    char letters[16] = "", *end = letters;
    for (int i = 0; i < HENSEL_CLASSES; i++) {
        if (hensel_count(i) != count) continue;
        *end++ = hensel_letter(i);
        if (hensel_letter(i) != scanner_peek(scanner)) continue;
        half->lettered |= (uint64_t)1 << i;
        if (!half->first_letter) half->first_letter = scanner->at;
        scanner->at++;
        return true;
    }
    return letters[0] ? scanner_fail(scanner, "a letter that the count %d has (%s)", count, letters)
                      : scanner_fail(scanner, "no letter after the count %d", count);
}

static bool parse_count(Scanner *scanner, Half *half) {
    int count = *scanner->at - '0';
    if (count == 9) return scanner_fail(scanner, "a count from 0 to 8");
    if (!half->first_of[count]) half->first_of[count] = scanner->at;
    scanner->at++;
    half->counts |= 1U << count;
    bool is_negated = scanner_accept(scanner, "-");
    if (!at_letter(scanner)) return true;
    bool has_letters = half->lettered & hensel_classes_of_counts(1U << count);
    if (has_letters && is_negated != (half->negated_counts >> count & 1))
        return scanner_fail(scanner, "the letters of the count %d all with or all without a minus", count);
    half->negated_counts |= (unsigned)is_negated << count;
    while (at_letter(scanner))
        if (!parse_letter(scanner, count, half)) return false;
    return true;
}

// Accepts `letter` unless it only begins `word`.
static bool accept_alone(Scanner *scanner, const char *letter, const char *word) {
    Scanner ahead = *scanner;
    return !scanner_accept(&ahead, word) && scanner_accept(scanner, letter);
}

static bool parse_half(Scanner *scanner, char taken_label, Half *half) {
    if (taken_label != 'b' && scanner_accept(scanner, "b"))
        half->label = 'b';
    else if (taken_label != 's' && accept_alone(scanner, "s", "Super"))
        half->label = 's';
    while (scanner_at_digit(scanner))
        if (!parse_count(scanner, half)) return false;
    return true;
}

static uint64_t classes_of(const Half *half) {
    uint64_t classes = 0;
    for (int count = 0; count <= 8; count++) {
        uint64_t all = hensel_classes_of_counts(half->counts & 1U << count), named = all & half->lettered;
        classes |= named && !(half->negated_counts >> count & 1) ? named : all & ~named;
    }
    return classes;
}

static void accept_neighbors(Scanner *scanner, unsigned *neighbors) {
    if (*neighbors != MOORE_RING) return;
    if (accept_alone(scanner, "h", "History"))
        *neighbors = MOORE_HEXAGONAL;
    else if (scanner_accept(scanner, "v"))
        *neighbors = MOORE_VON_NEUMANN;
}

static bool check_half(Scanner scanner, const Half *half, unsigned neighbors) {
    int most = __builtin_popcount(neighbors);
    if (neighbors != MOORE_RING && (scanner.at = half->first_letter))
        return scanner_fail(&scanner, "no letters in a hexagonal or von Neumann rule");
    for (int count = most + 1; count <= 8; count++)
        if ((scanner.at = half->first_of[count])) return scanner_fail(&scanner, "a count from 0 to %d", most);
    return true;
}

static bool parse_states(Scanner *scanner, int64_t *states) {
    return scanner_number(scanner, "a number of states", 2, MAX_STATES, states);
}

static bool accept_separator(Scanner *scanner) {
    return scanner_accept(scanner, "/") || scanner_accept(scanner, "_");
}

// "/4", "/C4", "/G4", "G4" or nothing.
static bool parse_final_states(Scanner *scanner, int64_t *states) {
    bool is_separated = accept_separator(scanner);
    bool is_labelled = scanner_accept(scanner, "g") || (is_separated && scanner_accept(scanner, "c"));
    return !(is_separated || is_labelled) || parse_states(scanner, states);
}

static bool parse_halves(Scanner *scanner, Half halves[2]) {
    if (!parse_half(scanner, 0, &halves[0])) return false;
    bool is_separated = accept_separator(scanner);
    if (!parse_half(scanner, halves[0].label, &halves[1])) return false;
    return is_separated || halves[0].label || halves[1].label || scanner_fail(scanner, "B, S or a slash");
}

bool birth_survival_parse(Scanner *scanner, BaseRule *base, int64_t *states) {
    bool states_lead = scanner_accept(scanner, "g");
    if (states_lead && !parse_states(scanner, states)) return false;
    if (states_lead) accept_separator(scanner);

    Half halves[2] = {0};
    unsigned neighbors = MOORE_RING;
    if (!parse_halves(scanner, halves)) return false;
    accept_neighbors(scanner, &neighbors);
    if (!states_lead && !parse_final_states(scanner, states)) return false;
    accept_neighbors(scanner, &neighbors);
    if (!check_half(*scanner, &halves[0], neighbors) || !check_half(*scanner, &halves[1], neighbors))
        return false;

    bool birth_leads = halves[0].label == 'b' || halves[1].label == 's';
    Isotropic classes = {classes_of(&halves[!birth_leads]), classes_of(&halves[birth_leads])};
    base_rule_of_classes(classes, neighbors, base);
    return true;
}
