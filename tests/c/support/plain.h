// The plain stepper: a byte a cell and a second board, written to be obviously right. It shares no code with
// the product: it has its own description of a rule, which it also spells out, and its own edges.
#pragma once

#include "pattern/grid.h"

typedef enum PlainFamily {
    PLAIN_LIFE_LIKE,
    PLAIN_HEX_OR_VON_NEUMANN,
    PLAIN_ISOTROPIC,
    PLAIN_MAP,
    PLAIN_WOLFRAM,
    PLAIN_ELEMENTARY,
    PLAIN_B0,
    PLAIN_GENERATIONS,
    PLAIN_HISTORY,
    PLAIN_SUPER,
    PLAIN_TABLE,
    PLAIN_TREE,
    PLAIN_LARGER, // from here on the range can be more than 1
    PLAIN_WEIGHTED,
    PLAIN_FAMILIES,
} PlainFamily;

enum {
    PLAIN_MAX_RANGE = 10,
    PLAIN_SIDE = 2 * PLAIN_MAX_RANGE + 1,
    PLAIN_MAX_SUM = 1 << 14,
    PLAIN_TEXT_SIZE = 1 << 14
};
enum { PLAIN_LINES = 12, PLAIN_VARIABLES = 11, PLAIN_TREE_WIDTH = 3, PLAIN_TREE_STATES = 5 };

typedef struct PlainTable {
    int ring;      // how many neighbours
    int rotations; // 0 for permute
    bool reflects;
    unsigned variables[PLAIN_VARIABLES]; // sets of states
    int lines[PLAIN_LINES][10];          // a state, or -1 - the number of a variable
} PlainTable;

typedef struct PlainRule {
    PlainFamily family;
    char text[PLAIN_TEXT_SIZE]; // a rule string, or the rule file of a rule called Plain
    int states, range;

    bool lives[512];    // by the 3 x 3 cells in reading order, with the first as the highest bit
    unsigned neighbors; // those of the nine that History and Super look at

    int weights[PLAIN_SIDE][PLAIN_SIDE], worth[256];
    bool is_triangular;
    bool births[PLAIN_MAX_SUM], survivals[PLAIN_MAX_SUM];

    PlainTable table;
    int tree_levels, tree[9][PLAIN_TREE_WIDTH][PLAIN_TREE_STATES];
} PlainRule;

// A number below `limit`, which also moves `seed` on.
int plain_random(uint64_t *seed, int limit);
void plain_rule_random(PlainRule *rule, PlainFamily family, uint64_t seed);
void plain_rule_life_like(PlainRule *rule, unsigned birth_counts, unsigned survival_counts);

// The cell at dx, dy is around[PLAIN_MAX_RANGE + dy][PLAIN_MAX_RANGE + dx].
typedef struct PlainAround {
    uint8_t cells[PLAIN_SIDE][PLAIN_SIDE];
} PlainAround;

int plain_next_state(const PlainRule *rule, const PlainAround *around, bool is_odd_cell);

// Cells as a World shows them. Along an endless side, `area` must hold all that will ever live.
typedef struct PlainBoard {
    Grid grid;
    Rect area;
    int64_t generation;
    uint8_t *cells;
} PlainBoard;

PlainBoard plain_board_create(Grid grid, Rect area);
void plain_board_destroy(PlainBoard *board);

static inline uint8_t *plain_cell(const PlainBoard *board, int64_t x, int64_t y) {
    return &board->cells[(y - board->area.y) * board->area.width + x - board->area.x];
}

// Fills `area` with about as many dead cells as live ones, and those mostly in state 1.
void plain_scatter(PlainBoard *board, Rect area, int states, uint64_t seed);
void plain_step(PlainBoard *board, const PlainRule *rule, int64_t generations);
