// Makes up rules, and spells them.
#include "plain.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int plain_random(uint64_t *seed, int limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int)(((*seed ^ *seed >> 27) * 0x2545f4914f6cdd1dU >> 33) % (uint64_t)limit);
}

PRINTF_LIKE(2) static void spell(PlainRule *rule, const char *format, ...) {
    size_t length = strlen(rule->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(rule->text + length, sizeof rule->text - length, format, arguments);
    va_end(arguments);
}

enum { CENTER = 16, MOORE = 0x1ef, HEXAGONAL = 0x1ab, VON_NEUMANN = 0xaa };

static void add_counts(PlainRule *rule, unsigned center, unsigned counts) {
    for (int count = 0; count <= __builtin_popcount(rule->neighbors); count++)
        if (counts >> count & 1) spell(rule, "%d", count);
    for (unsigned cells = 0; cells < 512; cells++)
        if ((cells & CENTER) == center)
            rule->lives[cells] = counts >> __builtin_popcount(cells & rule->neighbors) & 1;
}

// Hensel's letters for the counts 1 to 4, each with its picture.
static const char *const PICTURES[] = {
    "co........e.o.......", "aoo.......co.o......e.o.o.....i.o.....o.ko....o...no.......o",
    "aoo.o.....co.o...o..e.o.o.o...iooo......joo...o...ko....o.o.noo....o..qoo......oroo.....o.yo.o....o.",
    ("aoooo.....co.o...o.oe.o.o.o.o.ioo....oo.joo...o.o.koo...oo..nooo...o..qoo.o....oroo.o.o...tooo....o."
     "woo...o..oyoo....o.ozoo.....oo")};

static void add_picture(PlainRule *rule, unsigned center, const char *picture, bool is_complement) {
    for (int image = 0; image < 8; image++) {
        unsigned cells = center;
        for (int i = 0; i < 9; i++) {
            int x = image & 1 ? 2 - i % 3 : i % 3, y = image & 2 ? 2 - i / 3 : i / 3;
            if (i != 4 && (picture[i] == 'o') != is_complement)
                cells |= 256U >> (image & 4 ? 3 * x + y : 3 * y + x);
        }
        rule->lives[cells] = true;
    }
}

static void add_letters(PlainRule *rule, unsigned center, uint64_t *seed) {
    for (int count = 1; count <= 7; count++) {
        if (plain_random(seed, 3) == 0) continue;
        const char *pictures = PICTURES[count <= 4 ? count - 1 : 7 - count];
        int letters = (int)strlen(pictures) / 10, all = (1 << letters) - 1;
        int listed = plain_random(seed, 3) ? 1 + plain_random(seed, all) : 0;
        bool is_negated = !listed || plain_random(seed, 2);
        spell(rule, "%d%s", count, listed && is_negated ? "-" : "");
        for (int i = 0; i < letters; i++, pictures += 10) {
            if (listed >> i & 1) spell(rule, "%c", pictures[0]);
            if ((listed >> i & 1) != is_negated) add_picture(rule, center, pictures + 1, count > 4);
        }
    }
}

static void add_map(PlainRule *rule, uint64_t *seed) {
    spell(rule, "MAP");
    for (int cells = 1; cells < 512; cells++) rule->lives[cells] = plain_random(seed, 2);
    for (int first = 0; first < 512; first += 6) {
        int digit = 0;
        for (int i = first; i < first + 6; i++) digit = 2 * digit + (i < 512 && rule->lives[i]);
        spell(rule, "%c", "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[digit]);
    }
}

static void add_base(PlainRule *rule, PlainFamily base, uint64_t *seed) {
    if (base == PLAIN_MAP) {
        add_map(rule, seed);
        return;
    }
    if (base == PLAIN_HEX_OR_VON_NEUMANN) rule->neighbors = plain_random(seed, 2) ? HEXAGONAL : VON_NEUMANN;
    for (unsigned center = 0; center <= CENTER; center += CENTER) {
        spell(rule, center ? "/S" : rule->family == PLAIN_B0 ? "B0" : "B");
        if (base == PLAIN_ISOTROPIC)
            add_letters(rule, center, seed);
        else
            add_counts(rule, center, (unsigned)plain_random(seed, 512) & (center ? ~0U : ~1U));
    }
    for (unsigned cells = 0; rule->family == PLAIN_B0 && cells < 512; cells++)
        rule->lives[cells] |= !(cells & (rule->neighbors | CENTER));
    spell(rule, "%s", rule->neighbors == HEXAGONAL ? "H" : rule->neighbors == VON_NEUMANN ? "V" : "");
}

static void add_elementary(PlainRule *rule, uint64_t *seed) {
    bool is_row = rule->family == PLAIN_ELEMENTARY;
    int number = is_row ? plain_random(seed, 256) : 2 * plain_random(seed, 128);
    spell(rule, "%s%d", is_row ? "ECA" : "W", number);
    for (int cells = 0; cells < 512; cells++)
        rule->lives[cells] =
            is_row ? number >> cells / 8 % 8 & 1 : cells & CENTER || number >> cells / 64 & 1;
}

static int weight_in_shape(char shape, int range, int x, int y) {
    bool is_cross = x == 0 || y == 0, is_saltire = x == y || x == -y;
    if (shape == 'L') return abs(y) <= range && abs(x) <= (y < 0 ? 2 * range + 1 + y : 2 * range - y);
    if (abs(x) > range || abs(y) > range) return 0;
    switch (shape) {
    case 'N': return abs(x) + abs(y) <= range;
    case 'C': return 4 * (x * x + y * y) < (2 * range + 1) * (2 * range + 1);
    case '2': return x * x + y * y <= range * range;
    case '+': return is_cross;
    case 'X': return is_saltire;
    case '*': return is_cross || is_saltire;
    case '#': return x * x == 1 || y * y == 1;
    case 'B': return (x + y) & 1;
    case 'D': return !((x + y) & 1);
    case 'H': return x - y <= range && y - x <= range;
    case 'A': return is_cross || x == y;
    case '3': return (is_cross && x + y < 0) || (x == y && x > 0);
    case 'G': return (range + 1 - abs(x)) * (range + 1 - abs(y));
    default: return 1;
    }
}

// Ranges of sums that lie about the usual one, so that a soup neither dies nor fills at once.
static void add_sums(PlainRule *rule, char label, bool has_limits, uint64_t *seed) {
    int total = 0, most = 0;
    for (int i = 0; i < PLAIN_SIDE * PLAIN_SIDE; i++) {
        int weight = rule->weights[i / PLAIN_SIDE][i % PLAIN_SIDE];
        total += weight * rule->worth[1];
        most += weight > 0 ? weight : 0;
    }
    spell(rule, ",%c", label);
    for (int i = 0; i < (has_limits ? 1 : 3); i++) {
        int lowest = 1 + plain_random(seed, abs(total) / 2 + 2),
            highest = lowest + plain_random(seed, most / 5 + 1);
        if (lowest > most) lowest = most;
        if (highest > most) highest = most;
        spell(rule, "%s%d%s%d", i ? "," : "", lowest, has_limits ? ".." : "-", highest);
        for (int sum = lowest; sum <= highest; sum++)
            (label == 'B' ? rule->births : rule->survivals)[sum] = true;
    }
}

static void add_larger(PlainRule *rule, uint64_t *seed) {
    static const char SHAPES[] = "MMNNC2+X*#BDHA3LG";
    char shape = SHAPES[plain_random(seed, sizeof SHAPES - 1)];
    int range = 1 + plain_random(seed, shape == 'L' || plain_random(seed, 3) ? 4 : 9);
    bool has_limits = plain_random(seed, 2), counts_itself = has_limits && plain_random(seed, 2);
    rule->is_triangular = shape == 'L';
    rule->range = shape == 'L' ? 2 * range : range;
    for (int y = -rule->range; y <= rule->range; y++)
        for (int x = -rule->range; x <= rule->range; x++)
            rule->weights[PLAIN_MAX_RANGE + y][PLAIN_MAX_RANGE + x] =
                x || y ? weight_in_shape(shape, range, x, y)
                       : counts_itself + (shape == 'G') * (range + 1) * (range + 1);
    spell(rule, "R%d,C%d", range, rule->states);
    if (has_limits) spell(rule, ",M%d", counts_itself);
    add_sums(rule, 'S', has_limits, seed);
    add_sums(rule, 'B', has_limits, seed);
    spell(rule, ",N%c", shape);
}

// A list of weights, or a mask.
static void add_weighted(PlainRule *rule, uint64_t *seed) {
    int range = rule->range = 1 + plain_random(seed, 3), side = 2 * range + 1, width = plain_random(seed, 3);
    char digits[2 * PLAIN_SIDE * PLAIN_SIDE] = "", *end = digits;
    for (int i = 0, bits = 1; i < side * side; i++) {
        if (!width && i == side * side / 2) continue;
        int weight = i < 2    ? 1
                     : !width ? plain_random(seed, 2)
                              : plain_random(seed, width == 1 ? 10 : 40) - 2;
        rule->weights[PLAIN_MAX_RANGE - range + i / side][PLAIN_MAX_RANGE - range + i % side] = weight;
        if (width)
            end += snprintf(end, 3, "%0*x", width, weight < 0 ? (width == 1 ? 8 : 128) - weight : weight);
        if (width || (bits = 2 * bits + weight) < 16) continue;
        end += snprintf(end, 2, "%x", bits % 16);
        bits = 1;
    }
    bool weighs_states = width && plain_random(seed, 2);
    for (int state = 1; weighs_states && state < rule->states; state++)
        rule->worth[state] = 1 + plain_random(seed, 3);
    spell(rule, "R%d,C%d", range, rule->states);
    add_sums(rule, 'S', false, seed);
    add_sums(rule, 'B', false, seed);
    spell(rule, ",N%c%s%s", width ? 'W' : '@', digits, weighs_states ? "," : "");
    for (int state = 0; weighs_states && state < rule->states; state++) spell(rule, "%x", rule->worth[state]);
    rule->is_triangular = plain_random(seed, 3) == 0;
    spell(rule, "%s", rule->is_triangular ? "L" : "");
}

// One neighbour is a live state, so that empty space stays empty.
static void add_line(PlainRule *rule, int *line, uint64_t *seed) {
    int ring = rule->table.ring, live = 1 + plain_random(seed, ring);
    for (int i = 0; i <= ring; i++) {
        int kind = plain_random(seed, ring + 3);
        line[i] = i == live   ? 1 + plain_random(seed, rule->states - 1)
                  : kind == 0 ? plain_random(seed, rule->states)
                  : kind <= 2 ? -kind
                              : -3 - i;
    }
    int copied = line[plain_random(seed, ring + 1)];
    line[ring + 1] = copied >= -2 ? copied : plain_random(seed, rule->states);
    for (int i = 0; i <= ring + 1; i++) {
        spell(rule, line[i] < 0 ? "%c" : "%d", line[i] < 0 ? 'a' - 1 - line[i] : line[i]);
        spell(rule, i <= ring ? "," : "\n");
    }
}

static void add_table(PlainRule *rule, uint64_t *seed) {
    static const struct {
        const char *name;
        int ring, rotations;
        bool reflects;
    } KINDS[] = {{"none", 8, 1, false},
                 {"permute", 8, 0, false},
                 {"rotate4", 8, 4, false},
                 {"rotate8", 8, 8, false},
                 {"rotate4reflect", 8, 4, true},
                 {"rotate8reflect", 8, 8, true},
                 {"reflect_horizontal", 8, 1, true},
                 {"permute", 4, 0, false},
                 {"rotate4", 4, 4, false},
                 {"rotate4reflect", 4, 4, true},
                 {"reflect_horizontal", 4, 1, true},
                 {"permute", 6, 0, false},
                 {"rotate2", 6, 2, false},
                 {"rotate3", 6, 3, false},
                 {"rotate6reflect", 6, 6, true},
                 {"none", 2, 1, false},
                 {"reflect", 2, 2, false}};
    static const char *const NEIGHBORHOODS[] = {"oneDimensional", "vonNeumann", "hexagonal", "Moore"};
    int kind = plain_random(seed, COUNT_OF(KINDS));
    PlainTable *table = &rule->table;
    *table = (PlainTable){
        .ring = KINDS[kind].ring, .rotations = KINDS[kind].rotations, .reflects = KINDS[kind].reflects};
    rule->states = 2 + plain_random(seed, 3);
    spell(rule, "@RULE Plain\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:%s\n", rule->states,
          NEIGHBORHOODS[table->ring / 2 - 1], KINDS[kind].name);
    for (int i = 0; i < PLAIN_VARIABLES; i++) {
        table->variables[i] = ((1U << rule->states) - 1) & ~(1U << plain_random(seed, 3 * rule->states));
        spell(rule, "var %c={", 'a' + i);
        for (int state = 0; state < rule->states; state++)
            if (table->variables[i] >> state & 1)
                spell(rule, "%d%s", state, table->variables[i] >> state > 1 ? "," : "}\n");
    }
    for (int line = 0; line < PLAIN_LINES; line++) add_line(rule, table->lines[line], seed);
}

static void add_tree(PlainRule *rule, uint64_t *seed) {
    int levels = rule->tree_levels = plain_random(seed, 2) ? 9 : 5;
    rule->states = 2 + plain_random(seed, PLAIN_TREE_STATES - 1);
    spell(rule, "@RULE Plain\n@TREE\nnum_states=%d\nnum_neighbors=%d\nnum_nodes=%d\n", rule->states,
          levels - 1, (levels - 1) * PLAIN_TREE_WIDTH + 1);
    for (int level = 0; level < levels; level++) {
        for (int node = 0; node < (level + 1 < levels ? PLAIN_TREE_WIDTH : 1); node++) {
            spell(rule, "%d", level + 1);
            for (int state = 0; state < rule->states; state++) {
                int entry = node || state ? plain_random(seed, level ? PLAIN_TREE_WIDTH : rule->states) : 0;
                rule->tree[level][node][state] = entry;
                spell(rule, " %d", level ? (level - 1) * PLAIN_TREE_WIDTH + entry : entry);
            }
            spell(rule, "\n");
        }
    }
}

static void start_rule(PlainRule *rule, PlainFamily family) {
    memset(rule, 0, sizeof *rule);
    rule->family = family;
    rule->states = 2;
    rule->range = rule->worth[1] = 1;
    rule->neighbors = MOORE;
}

void plain_rule_life_like(PlainRule *rule, unsigned birth_counts, unsigned survival_counts) {
    start_rule(rule, PLAIN_LIFE_LIKE);
    spell(rule, "B");
    add_counts(rule, 0, birth_counts);
    spell(rule, "/S");
    add_counts(rule, CENTER, survival_counts);
}

void plain_rule_random(PlainRule *rule, PlainFamily family, uint64_t seed) {
    static const int STATES[] = {3, 4, 5, 8, 9, 21, 255, 256};
    start_rule(rule, family);
    if (family >= PLAIN_LARGER && plain_random(&seed, 3) == 0) rule->states = 3 + plain_random(&seed, 4);
    switch (family) {
    case PLAIN_WOLFRAM:
    case PLAIN_ELEMENTARY: add_elementary(rule, &seed); break;
    case PLAIN_B0: add_base(rule, (PlainFamily)plain_random(&seed, PLAIN_MAP), &seed); break;
    case PLAIN_GENERATIONS:
        add_base(rule, (PlainFamily)plain_random(&seed, PLAIN_MAP + 1), &seed);
        spell(rule, "/%d", rule->states = STATES[plain_random(&seed, COUNT_OF(STATES))]);
        break;
    case PLAIN_HISTORY:
    case PLAIN_SUPER:
        add_base(rule, (PlainFamily)plain_random(&seed, PLAIN_MAP + 1), &seed);
        spell(rule, family == PLAIN_SUPER ? "Super" : "History");
        rule->states = family == PLAIN_SUPER ? 26 : 7;
        break;
    case PLAIN_TABLE: add_table(rule, &seed); break;
    case PLAIN_TREE: add_tree(rule, &seed); break;
    case PLAIN_LARGER: add_larger(rule, &seed); break;
    case PLAIN_WEIGHTED: add_weighted(rule, &seed); break;
    default: add_base(rule, family, &seed);
    }
}
