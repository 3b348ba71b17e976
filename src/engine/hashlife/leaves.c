#include "engine/hashlife/leaves.h"

// Larger leaves mean fewer look-ups and more cells stepped afresh, which suits a quicker kernel.
int leaves_level_for(const KernelTraits *traits) {
    return traits->cost <= 4 ? 5 : traits->cost <= 60 ? 4 : traits->cost <= 150 ? 3 : 2;
}

// The window keeps what it holds before column `left`.
ALWAYS_INLINE void fill_window(Window *window, const Forest *forest, Quad quad, int side, int left) {
    for (int half = 0; half < 2; half++) {
        const LeafRow *west = forest_leaf(forest, quad.at[2 * half]);
        const LeafRow *east = forest_leaf(forest, quad.at[2 * half + 1]);
        for (int plane = 0; plane < forest->shape.planes; plane++, west += side, east += side) {
            uint64_t *restrict rows = window->rows[plane] + half * side;
            for (int y = 0; y < side; y++)
                rows[y] = (rows[y] & low_bits(left)) | (west[y] | (uint64_t)east[y] << side) << left;
        }
    }
}

ALWAYS_INLINE NodeId leaf_at_center(const Window *window, Forest *forest, int side, int left) {
    LeafRow rows[MAX_PLANES * MAX_LEAF_SIDE], live = 0;
    for (int plane = 0; plane < forest->shape.planes; plane++)
        for (int y = 0; y < side; y++)
            live |= rows[plane * side + y] =
                (LeafRow)(window->rows[plane][side / 2 + y] >> (left + side / 2) & low_bits(side));
    if (!live) return EMPTY_NODE;
    Table *table = &forest->leaves;
    uint32_t hash = table_hash(table, rows, table->key_size);
    return LEAF_FLAG | table_intern_hashed(table, rows, table->key_size, table->key_size, hash);
}

// A kernel takes whole words, so quads side by side cost no more than one. What leaks between them stays
// outside their centres. A walk pays for every cell, and so takes them one by one.
ALWAYS_INLINE bool step_with_side(Stepper *stepper, const Quad *quads, NodeId *centers, int count,
                                  int generations, int side) {
    int most = kernel_traits(stepper->kernel)->walks ? 1 : WINDOW_SIDE / (2 * side);
    for (int first = 0; first < count; first += most) {
        int abreast = (int)min64(most, count - first);
        for (int i = 0; i < abreast; i++)
            fill_window(stepper->window, stepper->forest, quads[first + i], side, 2 * side * i);
        if (generations && !kernel_step_window(stepper->kernel, stepper->window, 2 * side * abreast, 2 * side,
                                               generations, stepper->place, stepper->scratch, stepper->error))
            return false;
        for (int i = 0; i < abreast; i++)
            centers[first + i] = leaf_at_center(stepper->window, stepper->forest, side, 2 * side * i);
    }
    return true;
}

// With a constant side, the compiler moves rows a vector at a time.
bool leaves_step(Stepper *stepper, const Quad *quads, NodeId *centers, int count, int generations) {
    switch (stepper->forest->shape.leaf_level) {
    case 2: return step_with_side(stepper, quads, centers, count, generations, 4);
    case 3: return step_with_side(stepper, quads, centers, count, generations, 8);
    case 4: return step_with_side(stepper, quads, centers, count, generations, 16);
    default: return step_with_side(stepper, quads, centers, count, generations, 32);
    }
}

NodeId leaves_center(Stepper *stepper, Quad quad) {
    NodeId center = EMPTY_NODE;
    leaves_step(stepper, &quad, &center, 1, 0);
    return center;
}
