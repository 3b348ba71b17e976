// HashLife as an Engine: how long its steps are, and what it gives up when memory runs short.
#include "engine/hashlife/hashlife.h"

#include "base/memory.h"
#include "engine/hashlife/future.h"
#include "pattern/tree/survey.h"

enum {
    FIRST_STRIDE = 64,
    TRIFLING_WORK = 4096,
    // Only the end of a step is a whole generation, so a stop loses the step under way. A step that took more
    // than this share of all work so far is not made longer.
    STEP_SHARE = 8,
    ALIGNED_LEVELS = 32,
};

typedef struct HashLife {
    Engine engine;
    Stepper stepper;
    Tree tree;      // its centre never moves, or what has been learnt would no longer line up
    int64_t stride; // the longest step to take; a power of two
    size_t bytes_after_collection;
} HashLife;

static size_t bytes_in_use(const Forest *forest) {
    return forest->leaves.count * forest->leaves.record_size +
           forest->nodes.count * forest->nodes.record_size +
           forest->summaries.count * forest->summaries.record_size;
}

// Keeps the cells, the trail, and the futures that those lead to. Gives the bytes that are left.
static size_t collect(HashLife *life) {
    Stepper *stepper = &life->stepper;
    stepper->trail[stepper->trail_length] = life->tree.root;
    forest_collect(stepper->forest, stepper->trail, stepper->trail_length + 1);
    life->tree.root = stepper->trail[stepper->trail_length];
    return life->bytes_after_collection = bytes_in_use(stepper->forest);
}

static size_t forget_and_collect(HashLife *life) {
    stepper_forget(&life->stepper);
    return collect(life);
}

// Gives up garbage, then futures, then the length of the step. False if there is nothing left to give.
static bool make_room_for_step(HashLife *life, int64_t generations) {
    size_t before = bytes_in_use(life->tree.forest), roomy = before / 3 * 2;
    if (collect(life) <= roomy || forget_and_collect(life) <= roomy) return true;
    if (generations == 1) return life->bytes_after_collection <= before / 16 * 15;
    life->stride = (int64_t)1 << (bit_length((uint64_t)generations) - 2);
    life->stepper.trail_length = 0;
    forget_and_collect(life);
    return true;
}

// Strides end on their own multiples, so that only the first and last steps of a run have odd lengths.
static int64_t step_length(const HashLife *life, int64_t end) {
    int64_t generation = life->engine.generation;
    if (kernel_traits(life->engine.kernel)->alternates && generation & 1) return 1;
    if ((uint64_t)end - (uint64_t)generation <= (uint64_t)life->stride) return end - generation;
    return life->stride - floor_mod(generation, life->stride);
}

static bool advance(Engine *engine, int64_t end, const Poll *poll, Error *error) {
    HashLife *life = (HashLife *)engine;
    Stepper *stepper = &life->stepper;
    uint64_t work_before = stepper->work;
    while (engine->generation < end && life->tree.root != EMPTY_NODE) {
        int64_t generations = step_length(life, end);
        if (!stepper_step(stepper, &life->tree, engine->generation, generations, poll, error)) {
            if (error->kind == ERROR_MEMORY && make_room_for_step(life, generations)) continue;
            return error->kind == ERROR_INTERRUPTED;
        }
        engine->generation += generations;
        bool was_cheap = stepper->work - work_before <= TRIFLING_WORK + stepper->work / STEP_SHARE;
        if (was_cheap && 2 * generations > life->stride && life->stride < LONGEST_STEP) life->stride *= 2;
        work_before = stepper->work;
    }
    engine->generation = end;
    return true;
}

// Edits and surveys leave garbage too. They take what memory there is, so it is cleared before they start.
static HashLife *tidied(Engine *engine) {
    HashLife *life = (HashLife *)engine;
    if (!stepper_may_grow(&life->stepper, 0) &&
        bytes_in_use(life->tree.forest) / 2 > life->bytes_after_collection)
        collect(life);
    return life;
}

// After a failure, frees more memory each time. False when another attempt would be in vain.
static bool should_retry(HashLife *life, int *attempts, const Error *error) {
    if (error->kind != ERROR_MEMORY || ++*attempts > 2) return false;
    life->stepper.trail_length = 0;
    (*attempts == 1 ? collect : forget_and_collect)(life);
    return true;
}

// A file's repeats tend to line up with its own nodes, so the first cells to come decide where ours lie.
static void line_up_with(HashLife *life, const Tree *first) {
    uint64_t mask = low_bits(min64(first->square.level - 1, ALIGNED_LEVELS));
    life->tree = tree_centered(life->tree.forest, first->square.x & mask, first->square.y & mask);
}

static bool load(Engine *engine, const Pattern *pattern, Error *error) {
    HashLife *life = tidied(engine);
    if (life->stepper.work == 0 && life->tree.root == EMPTY_NODE) line_up_with(life, pattern_tree(pattern));
    for (int attempts = 0; !tree_paste(&life->tree, pattern_tree(pattern), error);)
        if (!should_retry(life, &attempts, error)) return false;
    return true;
}

static bool write_cells(Engine *engine, const Block *cells, int64_t x, int64_t y, PasteMode mode,
                        Error *error) {
    HashLife *life = tidied(engine);
    for (int attempts = 0; !tree_write(&life->tree, cells, x, y, mode, error);)
        if (!should_retry(life, &attempts, error)) return false;
    return true;
}

static bool erase(Engine *engine, Rect area, Error *error) {
    HashLife *life = tidied(engine);
    for (int attempts = 0; !tree_fill(&life->tree, area, 0, error);)
        if (!should_retry(life, &attempts, error)) return false;
    return true;
}

static const Tree *surveyed(Engine *engine, Error *error) {
    HashLife *life = tidied(engine);
    for (int attempts = 0; !survey_tree(&life->tree, error);)
        if (!should_retry(life, &attempts, error)) return NULL;
    return &life->tree;
}

static bool read_cells(Engine *engine, Viewport viewport, Block *picture, Error *error) {
    if (viewport.scale > 1 && !surveyed(engine, error)) return false;
    tree_read(&((HashLife *)engine)->tree, viewport, picture);
    return true;
}

static Pattern *snapshot(Engine *engine, Error *error) {
    HashLife *life = tidied(engine);
    Pattern *pattern;
    for (int attempts = 0; !(pattern = pattern_from_tree(&life->tree, error));)
        if (!should_retry(life, &attempts, error)) return NULL;
    return pattern;
}

static bool take_census(Engine *engine, Census *census, Error *error) {
    const Tree *tree = surveyed(engine, error);
    if (tree) *census = (Census){survey_of(tree->forest, tree->root)->population, survey_bounds(tree)};
    return tree != NULL;
}

static bool take_digest(Engine *engine, Digest *digest, Error *error) {
    const Tree *tree = surveyed(engine, error);
    if (tree) *digest = survey_digest(tree);
    return tree != NULL;
}

static void destroy(Engine *engine) {
    stepper_destroy(&((HashLife *)engine)->stepper);
    memory_free(engine);
}

// A rule that is still being learnt may yet turn out to hold chance, which would spoil every kept future.
bool hashlife_can_run(const Kernel *kernel) {
    const KernelTraits *traits = kernel_traits(kernel);
    return traits->range == 1 && !traits->has_chance && !traits->learns;
}

Engine *hashlife_create(Kernel *kernel, Error *error) {
    static const EngineMethods METHODS = {.advance = advance,
                                          .load = load,
                                          .write = write_cells,
                                          .erase = erase,
                                          .read = read_cells,
                                          .snapshot = snapshot,
                                          .census = take_census,
                                          .digest = take_digest,
                                          .destroy = destroy};
    HashLife *life = memory_new(1, sizeof *life, error);
    if (!life) return NULL;
    life->engine = (Engine){.methods = &METHODS, .kernel = kernel};
    if (!stepper_init(&life->stepper, kernel, error)) {
        destroy(&life->engine);
        return NULL;
    }
    life->tree = tree_centered(life->stepper.forest, 0, 0);
    life->stride = FIRST_STRIDE;
    return &life->engine;
}
