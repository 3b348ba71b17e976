#include "frame/spacetime.h"

#include <string.h>

#include "base/memory.h"

static void forget_oldest(Spacetime *stack, size_t count) {
    for (size_t index = 0; index < count; index++) block_destroy(&stack->rows[index].cells);
    stack->held -= count;
    if (stack->held) memmove(stack->rows, stack->rows + count, stack->held * sizeof *stack->rows);
}

bool spacetime_add(Spacetime *stack, World *world, Rect limit, int64_t kept, Error *error) {
    int states = world_spec(world)->rule->states;
    if (stack->count && states != stack->states)
        return fail(error, "every row of a spacetime diagram must have the states of the first");
    if (stack->held / 2 >= (size_t)kept) forget_oldest(stack, stack->held - (size_t)kept);
    Census census;
    if (!world_census(world, &census, error) ||
        !RESERVE(stack->rows, stack->capacity, stack->held + 1, error))
        return false;

    Rect live = rect_intersection(census.bounds, (Rect){limit.x, stack->y, limit.width, 1});
    PastRow *row = &stack->rows[stack->held];
    *row = (PastRow){.x = live.x};
    if (live.width && !(block_create(&row->cells, live.width, 1, planes_for_states(states), error) &&
                        world_read(world, (Viewport){live.x, live.y, 1}, &row->cells, error))) {
        block_destroy(&row->cells);
        return false;
    }
    stack->states = states;
    stack->columns = rect_union(stack->columns, live);
    stack->held++;
    stack->count++;
    return true;
}

Rect spacetime_view(const Spacetime *stack, Rect columns, int64_t height) {
    return (Rect){columns.x, max64(stack->count - height, 0), columns.width, height};
}

void spacetime_read(const Spacetime *stack, Viewport viewport, Block *picture) {
    block_clear(picture);
    int64_t y = stack->count - (int64_t)stack->held;
    for (const PastRow *row = stack->rows; y < stack->count; row++, y++)
        if (row->cells.width) block_draw(picture, viewport, &row->cells, row->x, y);
}

void spacetime_destroy(Spacetime *stack) {
    forget_oldest(stack, stack->held);
    memory_free(stack->rows);
}
