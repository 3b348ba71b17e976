#include "plain.h"

#include <stdlib.h>

PlainBoard plain_board_create(Grid grid, Rect area) {
    PlainBoard board = {grid, area, 0, calloc((size_t)(area.width * area.height) + 1, 1)};
    if (!board.cells) abort();
    return board;
}

void plain_board_destroy(PlainBoard *board) {
    free(board->cells);
}

void plain_scatter(PlainBoard *board, Rect area, int states, uint64_t seed) {
    for (int64_t y = area.y; y < area.y + area.height; y++) {
        for (int64_t x = area.x; x < area.x + area.width; x++) {
            int kind = plain_random(&seed, 10);
            // The highest states get a share of their own, so that even long decays come to an end.
            int state = kind < 5   ? 0
                        : kind < 8 ? 1
                        : kind < 9 ? 1 + plain_random(&seed, states - 1)
                                   : states - 1;
            *plain_cell(board, x, y) = (uint8_t)state;
        }
    }
}

// -1 before the side, 1 after it, and 0 on it.
static int beyond(int64_t place, int64_t side) {
    return side == GRID_ENDLESS ? 0 : place < 0 ? -1 : place >= side;
}

static int64_t klein_mirror(int64_t place, int64_t side, int64_t shift) {
    return side - 1 - place - (side % 2 == 0 && shift % side != 0);
}

// Only one step beyond the edge.
static void cross_or_sphere(const Grid *grid, int64_t *x, int64_t *y) {
    int64_t u = *x, v = *y, width = grid->width, height = grid->height;
    int across = beyond(u, width), down = beyond(v, height);
    if (across && down)
        *x = u - across, *y = v - down;
    else if (grid->edges == EDGES_CROSS)
        *x = down ? width - 1 - u : u - across * width, *y = down ? v - down * height : height - 1 - v;
    else
        *x = down ? v - down : v, *y = down ? u : u - across;
}

// Crosses one edge at a time until the place is on the grid. False at a dead edge.
static bool find_cell(const Grid *grid, int64_t *x, int64_t *y) {
    for (;;) {
        int across = beyond(*x, grid->width), down = beyond(*y, grid->height);
        if (!across && !down) return true;
        if (grid->edges == EDGES_DEAD || (across && grid->edges == EDGES_WRAP_Y) ||
            (down && grid->edges == EDGES_WRAP_X))
            return false;
        bool is_klein = grid->edges == EDGES_KLEIN;
        if (grid->edges == EDGES_CROSS || grid->edges == EDGES_SPHERE) {
            cross_or_sphere(grid, x, y);
        } else if (across) {
            *x -= across * grid->width;
            *y = !is_klein         ? *y + across * grid->shift_y
                 : grid->mirrors_x ? *y
                                   : klein_mirror(*y, grid->height, grid->shift_y);
        } else {
            *y -= down * grid->height;
            *x = !is_klein         ? *x + down * grid->shift_x
                 : grid->mirrors_x ? klein_mirror(*x, grid->width, grid->shift_x)
                                   : *x;
        }
    }
}

static int read_cell(const PlainBoard *board, int64_t x, int64_t y) {
    Rect area = board->area;
    if (!find_cell(&board->grid, &x, &y)) return 0;
    return beyond(x - area.x, area.width) || beyond(y - area.y, area.height) ? 0 : *plain_cell(board, x, y);
}

// Whether the neighbour is the cell itself, or one that came earlier in reading order. For Moore's eight
// only.
static bool is_repeat(const Grid *grid, int64_t x, int64_t y, int dx, int dy) {
    int64_t u = x + dx, v = y + dy;
    if ((!dx && !dy) || !find_cell(grid, &u, &v)) return false;
    if (u == x && v == y) return true;
    for (int earlier = 0; earlier < 4 + 3 * dy + dx; earlier++) {
        int64_t other_u = x + earlier % 3 - 1, other_v = y + earlier / 3 - 1;
        if (find_cell(grid, &other_u, &other_v) && other_u == u && other_v == v) return true;
    }
    return false;
}

static int background_at(const PlainBoard *board, const PlainRule *rule, int64_t generation) {
    if (grid_is_bounded(&board->grid) || !rule->lives[0]) return 0;
    return rule->lives[511] || generation % 2;
}

static void step_once(PlainBoard *board, const PlainRule *rule) {
    Rect area = board->area;
    PlainBoard next = plain_board_create(board->grid, area);
    int background = background_at(board, rule, board->generation);
    int next_background = background_at(board, rule, board->generation + 1);
    PlainAround around = {0};
    for (int64_t y = area.y; y < area.y + area.height; y++) {
        for (int64_t x = area.x; x < area.x + area.width; x++) {
            for (int dy = -rule->range; dy <= rule->range; dy++)
                for (int dx = -rule->range; dx <= rule->range; dx++)
                    around.cells[PLAIN_MAX_RANGE + dy][PLAIN_MAX_RANGE + dx] =
                        (uint8_t)(board->grid.distinct && is_repeat(&board->grid, x, y, dx, dy)
                                      ? 0
                                      : read_cell(board, x + dx, y + dy) ^ background);
            *plain_cell(&next, x, y) =
                (uint8_t)(plain_next_state(rule, &around, (x + y) & 1) ^ next_background);
        }
    }
    free(board->cells);
    board->cells = next.cells;
    board->generation++;
}

void plain_step(PlainBoard *board, const PlainRule *rule, int64_t generations) {
    for (; generations > 0; generations--) step_once(board, rule);
}
