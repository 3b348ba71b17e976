#include "rule/file/transitions.h"

#include "base/memory.h"
#include "rule/moore.h"

const TableNeighborhood TABLE_NEIGHBORHOODS[] = {
    {"Moore",
     9,
     {{0, 0}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}},
     "rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal"},
    {"vonNeumann",
     5,
     {{0, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}},
     "rotate4 rotate4reflect reflect_horizontal"},
    {"hexagonal",
     7,
     {{0, 0}, {0, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}},
     "rotate2 rotate3 rotate6 rotate6reflect"},
    {"oneDimensional", 3, {{0, 0}, {-1, 0}, {1, 0}}, "reflect"},
};

unsigned table_neighbors(const TableNeighborhood *neighborhood) {
    unsigned cells = 0;
    for (int i = 1; i < neighborhood->cell_count; i++)
        cells |= moore_bit(neighborhood->offsets[i][0], neighborhood->offsets[i][1]);
    return cells;
}

void transitions_destroy(TransitionList *table) {
    memo_destroy(&table->sets);
    memory_free(table->transitions);
    *table = (TransitionList){0};
}
