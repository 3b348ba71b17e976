// What a store of cells must do for a World. An engine knows no rule notation, files or pixels.
// The World has already checked that coordinates lie in the grid and that states belong to the rule.
#pragma once

#include "base/poll.h"
#include "kernel/kernel.h"
#include "pattern/pattern.h"

typedef struct Census {
    Population population;
    Rect bounds;
} Census;

typedef struct Engine Engine;

typedef struct EngineMethods {
    // Goes on to generation `end`, or less far if the poll says stop. It leaves a whole generation, also on
    // failure, and keeps `generation` current whenever it polls.
    bool (*advance)(Engine *engine, int64_t end, const Poll *poll, Error *error);

    // Pastes the live cells of a pattern, where they lie.
    bool (*load)(Engine *engine, const Pattern *pattern, Error *error);
    bool (*write)(Engine *engine, const Block *cells, int64_t x, int64_t y, PasteMode mode, Error *error);
    bool (*erase)(Engine *engine, Rect area, Error *error);

    // Overwrites `picture`.
    bool (*read)(Engine *engine, Viewport viewport, Block *picture, Error *error);
    Pattern *(*snapshot)(Engine *engine, Error *error);
    bool (*census)(Engine *engine, Census *census, Error *error);
    // With an endless side, the Digest of the cells where they lie. On a bounded grid, any hash that is 0 for
    // none.
    bool (*digest)(Engine *engine, Digest *digest, Error *error);

    void (*destroy)(Engine *engine);
} EngineMethods;

// The first member of each engine's own struct. The kernel is borrowed and outlives the engine.
struct Engine {
    const EngineMethods *methods;
    Kernel *kernel;
    int64_t generation;
};

// A `load` for engines that hold every cell.
bool engine_load_by_blocks(Engine *engine, const Pattern *pattern, Error *error);
// Gives an empty engine the cells and generation of another, of any kind.
bool engine_copy(Engine *to, Engine *from, Error *error);
void engine_destroy(Engine *engine); // NULL is allowed

// Direct engines poll after this much work, counted in cells times the kernel's cost: about 0.1 ms.
enum { WORK_BETWEEN_POLLS = 1 << 25 };
