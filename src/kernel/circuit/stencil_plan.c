// Chooses the differences that make a stencil cheapest.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "kernel/circuit/stencil.h"

// clang-format off
#define DOWN {0, 1}
#define ACROSS {1, 0}
#define DIAGONAL {1, 1}
#define ANTIDIAGONAL {-1, 1}
// Those along a row come first: they are undone in place, and the others need their earlier rows unchanged.
static const Difference RECIPES[][MAX_DIFFERENCES] = {
    {{0}},
    {DOWN},                                 // any convex shape
    {ACROSS, DOWN},                         // box, cross, hash
    {DIAGONAL, ANTIDIAGONAL},               // diamond, saltire
    {ACROSS, DOWN, DIAGONAL},               // hexagon, asterisk, tripod
    {ACROSS, DIAGONAL, ANTIDIAGONAL},       // triangular
    {ACROSS, DOWN, DIAGONAL, ANTIDIAGONAL}, // star
    {ACROSS, ACROSS, DOWN, DOWN},           // Gaussian
    {{2, 0}, {0, 2}},                       // checkerboards
};
// clang-format on

// Adding along a row takes a cell at a time, which is worth this many vector additions of bytes.
enum { ALONG_ROW_COST = 40, OTHER_STAGE_COST = 2 };

// Weights by offset, with room for the differences to spread.
typedef struct Weights {
    int32_t *at;
    int reach, side;
} Weights;

static int32_t *weight_at(const Weights *weights, int dx, int dy) {
    return &weights->at[(dy + weights->reach) * weights->side + dx + weights->reach];
}

static size_t weight_count(const Weights *weights) {
    return (size_t)weights->side * (size_t)weights->side;
}

// Leaves the recipe's weights in `weights`, and its differences, tap count and cost in `stencil`.
static void try_recipe(Stencil *stencil, const Difference *recipe, const Weights *weights, const Probe *probe,
                       bool mirrors) {
    size_t count = weight_count(weights), cost = 0;
    memset(weights->at, 0, count * sizeof *weights->at);
    for (const Tap *tap = probe->taps; tap < probe->taps + probe->tap_count; tap++)
        *weight_at(weights, tap->dx, mirrors ? -tap->dy : tap->dy) = tap->weight;

    for (stencil->difference_count = 0;
         stencil->difference_count < MAX_DIFFERENCES && (recipe->dx || recipe->dy); recipe++) {
        stencil->differences[stencil->difference_count++] = *recipe;
        cost += recipe->dy ? OTHER_STAGE_COST * stencil->lane_size : ALONG_ROW_COST;
        int ahead = recipe->dy * weights->side + recipe->dx;
        for (int32_t *weight = weights->at; weight + ahead < weights->at + count; weight++)
            *weight -= weight[ahead];
    }
    stencil->tap_count = 0;
    for (size_t index = 0; index < count; index++) stencil->tap_count += weights->at[index] != 0;
    stencil->cost = (int)(cost + stencil->tap_count * stencil->lane_size);
}

static int by_weight(const void *first, const void *second) {
    const Tap *a = first, *b = second;
    return a->weight != b->weight ? (a->weight > b->weight) - (a->weight < b->weight) : a->dy - b->dy;
}

static bool collect_taps(Stencil *stencil, const Weights *weights, Error *error) {
    Tap *tap = stencil->taps = memory_new(stencil->tap_count, sizeof *tap, error);
    if (!tap) return false;
    for (int dy = -weights->reach; dy <= weights->reach; dy++)
        for (int dx = -weights->reach; dx <= weights->reach; dx++)
            if (*weight_at(weights, dx, dy))
                *tap++ = (Tap){(int16_t)dx, (int16_t)dy, *weight_at(weights, dx, dy)};
    qsort(stencil->taps, stencil->tap_count, sizeof *tap, by_weight);
    return true;
}

bool stencil_plan(Stencil *stencil, const Probe *probe, int range, bool mirrors, Error *error) {
    int64_t span = probe->highest - probe->lowest;
    *stencil = (Stencil){.range = range, .lowest = probe->lowest - probe->constant};
    stencil->lane_size = span <= UINT8_MAX ? 1 : span <= UINT16_MAX ? 2 : 4;
    Weights weights = {.reach = range + MAX_DIFFERENCES, .side = 2 * (range + MAX_DIFFERENCES) + 1};
    weights.at = memory_new(weight_count(&weights), sizeof *weights.at, error);
    if (!weights.at) return false;

    size_t best = 0;
    int best_cost = INT32_MAX;
    for (size_t recipe = 0; recipe < COUNT_OF(RECIPES); recipe++) {
        try_recipe(stencil, RECIPES[recipe], &weights, probe, mirrors);
        if (stencil->cost < best_cost) best = recipe, best_cost = stencil->cost;
    }
    try_recipe(stencil, RECIPES[best], &weights, probe, mirrors);
    bool ok = collect_taps(stencil, &weights, error);
    memory_free(weights.at);
    return ok;
}

void stencil_destroy(Stencil *stencil) {
    memory_free(stencil->taps);
    memory_free(stencil->cuts);
}
