// A two-state rule of range 1 as it is written, in B/S or MAP form: a rule in itself, and the base of
// Generations, History and Super rules.
#pragma once

#include "rule/moore.h"

enum { MAP_MAX_DIGITS = 86 };

typedef struct BaseRule {
    MooreTable table;
    unsigned neighbors;           // MOORE_RING, MOORE_HEXAGONAL or MOORE_VON_NEUMANN
    Isotropic classes;            // of the B/S form
    char map[MAP_MAX_DIGITS + 1]; // the digits of the MAP form, or ""
} BaseRule;

void base_rule_of_classes(Isotropic classes, unsigned neighbors, BaseRule *base);
// In the plainest form that fits.
void base_rule_of_table(const MooreTable *table, BaseRule *base);

// How many base64 digits a MAP has for these neighbours, and how many `text` starts with.
size_t base_rule_map_length(unsigned neighbors);
size_t base_rule_map_digits(const char *text);
// Golly orders a hexagonal MAP's cells in one way for a rule that stands alone, and in another for a base.
void base_rule_of_map(const char *digits, unsigned neighbors, bool stands_alone, BaseRule *base);

void base_rule_name(const BaseRule *base, char name[MOORE_NAME_SIZE]);
void base_rule_generations_name(const BaseRule *base, int states, char name[MOORE_NAME_SIZE]);
Lattice base_rule_lattice(const BaseRule *base);

Rule *base_rule_create(const BaseRule *base, Error *error);
