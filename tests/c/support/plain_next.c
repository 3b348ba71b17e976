// What each family's rules mean.
#include "plain.h"

#include <string.h>

static int at(const PlainAround *around, int dx, int dy) {
    return around->cells[PLAIN_MAX_RANGE + dy][PLAIN_MAX_RANGE + dx];
}

static bool will_live(const PlainRule *rule, const PlainAround *around, bool odd_is_alive) {
    int index = 0;
    for (int i = 0; i < 9; i++) {
        int state = at(around, i % 3 - 1, i / 3 - 1);
        index = 2 * index + (odd_is_alive ? state % 2 : state == 1);
    }
    return rule->lives[index];
}

static int with_decay(const PlainRule *rule, int state, bool lives) {
    return lives && state <= 1 ? 1 : state == 0 ? 0 : (state + 1) % rule->states;
}

static int next_by_sum(const PlainRule *rule, const PlainAround *around, bool is_odd_cell) {
    int sum = 0, state = at(around, 0, 0), down = rule->is_triangular && is_odd_cell ? -1 : 1;
    for (int dy = -rule->range; dy <= rule->range; dy++)
        for (int dx = -rule->range; dx <= rule->range; dx++)
            sum += rule->weights[PLAIN_MAX_RANGE + dy][PLAIN_MAX_RANGE + dx] *
                   rule->worth[at(around, dx, down * dy)];
    return with_decay(rule, state, sum >= 0 && (state ? rule->survivals : rule->births)[sum]);
}

// `parents` has a bit for each live state among the neighbours.
static int super_newborn(unsigned parents) {
    unsigned trackless = 0;
    for (int color = 9; color <= 25; color += 2) {
        if ((parents & ~(color <= 11 ? 1U << 7 : 1U << 3)) == 1U << color) return color;
        if (color >= 13) trackless |= 1U << color;
    }
    return parents & ~(trackless | 1U << 7) ? 1 : 13;
}

static int super_label(int state, unsigned seen) {
    bool is_touched = seen & (0xaaaaaaaaU | 1U << 14);
    if (state == 14) return 0;
    if (state == 16 && is_touched) return 14;
    if (state == 18 && seen & 1U << 22) return 22;
    if ((state == 20 || state == 24) && seen & 1U << 18) return 18;
    if (state == 22 && seen & 1U << 20) return 20;
    return state == 24 && is_touched ? 18 : state;
}

static int next_with_history(const PlainRule *rule, const PlainAround *around) {
    static const int AFTER_DEATH[26] = {[1] = 2, [3] = 4, [5] = 4, [7] = 8, [9] = 10, [11] = 12};
    int state = at(around, 0, 0);
    unsigned seen = 0;
    for (int i = 0; i < 9; i++)
        if (rule->neighbors >> (8 - i) & 1) seen |= 1U << at(around, i % 3 - 1, i / 3 - 1);
    bool is_by_wall = seen & 1U << 6, lives = will_live(rule, around, true);
    if (is_by_wall && (state == 7 || state == 8 || state >= 13)) return 0;
    if (state % 2) return lives && !is_by_wall ? state : AFTER_DEATH[state];
    if (!lives || state == 6) return super_label(state, seen);
    return state == 4 ? 3 : state == 8 ? 7 : super_newborn(seen & 0xaaaaaaaaU);
}

// Whether the cells from `first` on can be put in an order that the sets accept.
static bool can_permute(const unsigned *sets, const int *cells, int first, int ring, unsigned used) {
    if (first > ring) return true;
    for (int i = 1; i <= ring; i++)
        if (!(used >> i & 1) && sets[first] >> cells[i] & 1 &&
            can_permute(sets, cells, first + 1, ring, used | 1U << i))
            return true;
    return false;
}

static bool line_matches(const PlainTable *table, const unsigned *sets, const int *cells) {
    int ring = table->ring;
    if (!(sets[0] >> cells[0] & 1)) return false;
    if (table->rotations == 0) return can_permute(sets, cells, 1, ring, 0);
    for (int image = 0; image < table->rotations * (table->reflects ? 2 : 1); image++) {
        bool matches = true;
        for (int i = 0; i < ring && matches; i++) {
            int turned = (i + image * ring / table->rotations) % ring;
            matches =
                sets[1 + i] >> cells[1 + (image < table->rotations ? turned : (ring - turned) % ring)] & 1;
        }
        if (matches) return true;
    }
    return false;
}

// The sets that a line stands for when the variables 0 and 1, the only ones that are ever repeated, have
// these values. False if they cannot have them.
static bool bind_line(const PlainTable *table, const int *line, const int values[2], unsigned *sets) {
    int uses[PLAIN_VARIABLES] = {0};
    for (int i = 0; i <= table->ring + 1; i++)
        if (line[i] < 0) uses[-1 - line[i]]++;
    for (int variable = 0; variable < 2; variable++)
        if (uses[variable] > 1 ? !(table->variables[variable] >> values[variable] & 1) : values[variable] > 0)
            return false;
    for (int i = 0; i <= table->ring + 1; i++) {
        int variable = -1 - line[i];
        sets[i] = line[i] >= 0         ? 1U << line[i]
                  : uses[variable] > 1 ? 1U << values[variable]
                                       : table->variables[variable];
    }
    return true;
}

static int next_by_line(const PlainTable *table, const int *line, const int *cells, int states) {
    for (int binding = 0; binding < states * states; binding++) {
        unsigned sets[10] = {0};
        if (bind_line(table, line, (int[]){binding % states, binding / states}, sets) &&
            line_matches(table, sets, cells))
            return __builtin_ctz(sets[table->ring + 1]);
    }
    return -1;
}

// `names` are the digits of a keypad that has 1 at the top left.
static void read_cells(const PlainAround *around, const char *names, int *cells) {
    for (size_t i = 0; i < strlen(names); i++)
        cells[i] = at(around, (names[i] - '1') % 3 - 1, (names[i] - '1') / 3 - 1);
}

static int next_by_table(const PlainRule *rule, const PlainAround *around) {
    static const char *const ORDERS[] = {[2] = "546", [4] = "52684", [6] = "5269841", [8] = "523698741"};
    int cells[9] = {0};
    read_cells(around, ORDERS[rule->table.ring], cells);
    for (int line = 0; line < PLAIN_LINES; line++) {
        int next = next_by_line(&rule->table, rule->table.lines[line], cells, rule->states);
        if (next >= 0) return next;
    }
    return cells[0];
}

static int next_by_tree(const PlainRule *rule, const PlainAround *around) {
    int cells[9] = {0}, node = 0;
    read_cells(around, rule->tree_levels == 9 ? "137924685" : "24685", cells);
    for (int i = 0; i < rule->tree_levels; i++) node = rule->tree[rule->tree_levels - 1 - i][node][cells[i]];
    return node;
}

int plain_next_state(const PlainRule *rule, const PlainAround *around, bool is_odd_cell) {
    switch (rule->family) {
    case PLAIN_HISTORY:
    case PLAIN_SUPER: return next_with_history(rule, around);
    case PLAIN_TABLE: return next_by_table(rule, around);
    case PLAIN_TREE: return next_by_tree(rule, around);
    case PLAIN_LARGER:
    case PLAIN_WEIGHTED: return next_by_sum(rule, around, is_odd_cell);
    default: return with_decay(rule, at(around, 0, 0), will_live(rule, around, false));
    }
}
