#include "rule/base_rule.h"

#include <stdio.h>
#include <string.h>

#include "rule/two_state.h"

static const char BASE64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void base_rule_of_classes(Isotropic classes, unsigned neighbors, BaseRule *base) {
    *base = (BaseRule){.neighbors = neighbors, .classes = classes};
    isotropic_to_table(classes, &base->table);
    for (unsigned cells = 0; cells < MOORE_NEIGHBORHOODS; cells++)
        base->table.next[cells] = base->table.next[cells & (neighbors | MOORE_CENTER)];
}

static void write_map(const bool *bits, size_t count, char *digits) {
    for (size_t first = 0; first < count; first += 6) {
        size_t digit = 0;
        for (size_t i = first; i < first + 6; i++) digit = 2 * digit + (i < count && bits[i]);
        *digits++ = BASE64[digit];
    }
    *digits = 0;
}

void base_rule_of_table(const MooreTable *table, BaseRule *base) {
    static const unsigned PLAINEST_FIRST[] = {MOORE_RING, MOORE_VON_NEUMANN, MOORE_HEXAGONAL};
    *base = (BaseRule){.table = *table, .neighbors = MOORE_RING};
    for (size_t i = 0; i < COUNT_OF(PLAINEST_FIRST); i++) {
        LifeLike counts;
        if (!moore_table_counts(table, PLAINEST_FIRST[i], &counts)) continue;
        base->neighbors = PLAINEST_FIRST[i];
        base->classes.birth = hensel_classes_of_counts(counts.birth);
        base->classes.survival = hensel_classes_of_counts(counts.survival);
        return;
    }
    if (!isotropic_of_table(table, &base->classes)) write_map(table->next, MOORE_NEIGHBORHOODS, base->map);
}

static size_t map_bits(unsigned neighbors) {
    return (size_t)2 << __builtin_popcount(neighbors);
}

size_t base_rule_map_length(unsigned neighbors) {
    return (map_bits(neighbors) + 5) / 6;
}

size_t base_rule_map_digits(const char *text) {
    return strspn(text, BASE64);
}

// The cells in reading order, or with the top and bottom rows swapped.
static size_t map_index(unsigned cells, unsigned neighbors, bool swaps_rows) {
    size_t index = 0;
    for (int row = -1; row <= 1; row++) {
        for (int dx = -1; dx <= 1; dx++) {
            unsigned bit = moore_bit(dx, swaps_rows ? -row : row);
            if (bit & (neighbors | MOORE_CENTER)) index = 2 * index + ((cells & bit) != 0);
        }
    }
    return index;
}

void base_rule_of_map(const char *digits, unsigned neighbors, bool stands_alone, BaseRule *base) {
    *base = (BaseRule){.neighbors = neighbors};
    bool bits[MOORE_NEIGHBORHOODS] = {0};
    for (size_t i = 0; i < map_bits(neighbors); i++)
        bits[i] = (strchr(BASE64, digits[i / 6]) - BASE64) >> (5 - i % 6) & 1;
    bool swaps_rows = stands_alone && neighbors == MOORE_HEXAGONAL;
    for (unsigned cells = 0; cells < MOORE_NEIGHBORHOODS; cells++)
        base->table.next[cells] = bits[map_index(cells, neighbors, swaps_rows)];
    write_map(bits, map_bits(neighbors), base->map);
}

static const char *neighbors_letter(const BaseRule *base) {
    return base->neighbors == MOORE_HEXAGONAL ? "H" : base->neighbors == MOORE_VON_NEUMANN ? "V" : "";
}

void base_rule_name(const BaseRule *base, char name[MOORE_NAME_SIZE]) {
    if (base->map[0]) {
        snprintf(name, MOORE_NAME_SIZE, "MAP%s", base->map);
        return;
    }
    isotropic_name(base->classes, name);
    size_t length = strlen(name);
    snprintf(name + length, MOORE_NAME_SIZE - length, "%s", neighbors_letter(base));
}

void base_rule_generations_name(const BaseRule *base, int states, char name[MOORE_NAME_SIZE]) {
    char birth[HENSEL_HALF_SIZE], survival[HENSEL_HALF_SIZE];
    if (base->map[0])
        snprintf(name, MOORE_NAME_SIZE, "MAP%s/%d", base->map, states);
    else
        snprintf(name, MOORE_NAME_SIZE, "%s/%s/%d%s", hensel_spell(base->classes.survival, survival),
                 hensel_spell(base->classes.birth, birth), states, neighbors_letter(base));
}

Lattice base_rule_lattice(const BaseRule *base) {
    return base->neighbors == MOORE_HEXAGONAL ? LATTICE_HEXAGONAL : LATTICE_SQUARE;
}

Rule *base_rule_create(const BaseRule *base, Error *error) {
    char name[MOORE_NAME_SIZE];
    base_rule_name(base, name);
    RuleLabel label = {.name = name, .states = 2, .lattice = base_rule_lattice(base)};
    return two_state_create(&base->table, &label, error);
}
