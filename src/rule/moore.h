// Two-state rules on the 3 x 3 neighbourhood as tables, and Hensel's classes of neighbourhoods.
#pragma once

#include "rule/rule.h"

// A neighbourhood is nine bits in reading order, as in a MAP string: NW is 256 and SE is 1.
enum { MOORE_NEIGHBORHOODS = 512, MOORE_CENTER = 16, MOORE_NAME_SIZE = 128 };
// Sets of neighbours. In octal a digit is a row.
enum { MOORE_RING = 0757, MOORE_HEXAGONAL = 0653, MOORE_VON_NEUMANN = 0252, MOORE_ROW = 0050 };

// The bit of the cell at dx, dy.
static inline unsigned moore_bit(int dx, int dy) {
    return 1U << (4 - 3 * dy - dx);
}

typedef struct MooreTable {
    bool next[MOORE_NEIGHBORHOODS];
} MooreTable;

// False unless the rule has two states, range 1, no chance, no triangles, and is not one-dimensional.
bool moore_table_of_rule(const Rule *rule, MooreTable *table);
// Where a diagram of range 1 gives state 1 among cells of the states 0 and 1.
void moore_table_of_diagram(const Diagram *diagram, MooreTable *table);
// False unless only the number of live cells among `neighbors` matters, besides the centre.
// Either way, `counts` gets those that can give life.
bool moore_table_counts(const MooreTable *table, unsigned neighbors, LifeLike *counts);
// Named by moore_name.
Rule *rule_from_moore_table(const MooreTable *table, Error *error);
// The first that fits of "B3/S23", "B2/S1V", "B2/S34H", "B2-a/S12" and "MAP...".
void moore_name(const MooreTable *table, char name[MOORE_NAME_SIZE]);

// Rings of eight neighbours that are alike under turns and mirrors form a class. Classes are numbered by
// their count of live neighbours, then by letter.
enum { HENSEL_CLASSES = 51 };

int hensel_class(unsigned neighborhood); // whatever the centre is
int hensel_count(int class_number);
char hensel_letter(int class_number); // 0 for the counts 0 and 8
// A bit for each class whose count has its bit in `counts`.
uint64_t hensel_classes_of_counts(unsigned counts);

// Bit c of a mask: with the neighbours in class c. Life-like rules are isotropic too.
typedef struct Isotropic {
    uint64_t birth, survival;
} Isotropic;

// False if the table is not isotropic.
bool isotropic_of_table(const MooreTable *table, Isotropic *isotropic);
void isotropic_to_table(Isotropic isotropic, MooreTable *table);
// Such as "B2-a/S12".
void isotropic_name(Isotropic isotropic, char name[MOORE_NAME_SIZE]);

enum { HENSEL_HALF_SIZE = 48 };

// Writes a mask of classes, such as "2-a3", and returns `text`.
char *hensel_spell(uint64_t mask, char text[HENSEL_HALF_SIZE]);
