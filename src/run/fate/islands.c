#include "run/fate/islands.h"

#include <stdlib.h>

#include "base/memory.h"
#include "pattern/builder.h"
#include "pattern/runs.h"

// The plane is cut into squares with sides of `grain`, and occupied squares that touch are joined.
struct IslandCell {
    int64_t x, y;
    int64_t column, row; // of its square
    size_t leader;       // an earlier cell of the same island, or itself
    int state;
};

static int compare_squares(const IslandCell *cell, int64_t column, int64_t row) {
    if (cell->row != row) return cell->row < row ? -1 : 1;
    return (cell->column > column) - (cell->column < column);
}

static int by_square(const void *a, const void *b) {
    const IslandCell *other = b;
    return compare_squares(a, other->column, other->row);
}

static int by_leader(const void *a, const void *b) {
    const IslandCell *first = a, *second = b;
    return (first->leader > second->leader) - (first->leader < second->leader);
}

static bool list_cells(IslandCell *cells, Pattern *pattern, const Grid *grid, int64_t grain, Error *error) {
    RunReader *reader = runs_open(pattern, error);
    CellRun run;
    bool ok = reader != NULL;
    while (ok && (ok = runs_next(reader, &run, error)) && run.length > 0) {
        int64_t row = grid->height == GRID_ENDLESS ? floor_div(run.y, grain) : 0;
        for (int64_t x = run.x; x < run.x + run.length; x++) {
            int64_t column = grid->width == GRID_ENDLESS ? floor_div(x, grain) : 0;
            *cells++ = (IslandCell){.x = x, .y = run.y, .column = column, .row = row, .state = run.state};
        }
    }
    runs_close(reader);
    return ok;
}

static size_t leader_of(IslandCell *cells, size_t index) {
    while (cells[index].leader != index) {
        cells[index].leader = cells[cells[index].leader].leader;
        index = cells[index].leader;
    }
    return index;
}

static void join(IslandCell *cells, size_t a, size_t b) {
    a = leader_of(cells, a);
    b = leader_of(cells, b);
    cells[a > b ? a : b].leader = a > b ? b : a;
}

static void join_neighbors(IslandCell *cells, size_t count) {
    size_t above = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t column = cells[i].column, row = cells[i].row;
        cells[i].leader = i;
        if (i > 0 && compare_squares(&cells[i - 1], column - 1, row) >= 0) join(cells, i - 1, i);
        if (i > 0 && compare_squares(&cells[i - 1], column, row) == 0) continue;
        while (compare_squares(&cells[above], column - 1, row - 1) < 0) above++;
        for (size_t j = above; compare_squares(&cells[j], column + 1, row - 1) <= 0; j++) join(cells, j, i);
    }
}

static bool group_cells(Islands *islands, size_t count, Error *error) {
    IslandCell *cells = islands->cells;
    size_t leaders = 0;
    for (size_t i = 0; i < count; i++) {
        cells[i].leader = cells[cells[i].leader].leader;
        leaders += cells[i].leader == i;
    }
    islands->ends = memory_new(leaders, sizeof *islands->ends, error);
    if (!islands->ends) return false;
    qsort(cells, count, sizeof *cells, by_leader);
    for (size_t i = 1; i <= count; i++)
        if (i == count || cells[i].leader != cells[i - 1].leader) islands->ends[islands->count++] = i;
    return true;
}

bool islands_find(Islands *islands, Pattern *pattern, const Grid *grid, int64_t grain, Error *error) {
    size_t count = (size_t)pattern_population(pattern);
    *islands = (Islands){.cells = memory_new(count, sizeof(IslandCell), error)};
    if (!islands->cells || !list_cells(islands->cells, pattern, grid, grain, error)) return false;
    qsort(islands->cells, count, sizeof(IslandCell), by_square);
    join_neighbors(islands->cells, count);
    return group_cells(islands, count, error);
}

void islands_destroy(Islands *islands) {
    memory_free(islands->cells);
    memory_free(islands->ends);
    *islands = (Islands){0};
}

static size_t island_start(const Islands *islands, size_t index) {
    return index > 0 ? islands->ends[index - 1] : 0;
}

Rect islands_bounds(const Islands *islands, size_t index) {
    Rect bounds = {0};
    for (size_t i = island_start(islands, index); i < islands->ends[index]; i++)
        bounds = rect_union(bounds, (Rect){islands->cells[i].x, islands->cells[i].y, 1, 1});
    return bounds;
}

Pattern *islands_pattern(const Islands *islands, size_t index, Error *error) {
    PatternBuilder *builder = builder_create(error);
    if (!builder) return NULL;
    for (size_t i = island_start(islands, index); i < islands->ends[index]; i++) {
        const IslandCell *cell = &islands->cells[i];
        if (!builder_add_run(builder, cell->x, cell->y, 1, cell->state, error)) {
            builder_destroy(builder);
            return NULL;
        }
    }
    return builder_finish(builder, error);
}
