#include "engine/hashlife/future.h"

#include "base/memory.h"
#include "engine/hashlife/leaves.h"
#include "pattern/tree/survey.h"

typedef struct Futures {
    NodeId full, partial;
    uint64_t known; // HAS_FULL, and the partial one's stamp
} Futures;

typedef struct Record {
    Quad quad;
    Futures futures;
} Record;

enum { HAS_FULL = 1 };

enum {
    MOST_AT_ONCE = 9,
    // A pass checks for room only on its way down, and can then make this many nodes before the next check.
    SPARE_NODES = TRAIL_CAPACITY,
    SPARE_LEAVES = 2 * MOST_AT_ONCE,
    WORK_BETWEEN_POLLS = 4096,
};

bool stepper_init(Stepper *stepper, Kernel *kernel, Error *error) {
    const KernelTraits *traits = kernel_traits(kernel);
    ForestShape shape = {leaves_level_for(traits), traits->planes, sizeof(Futures), .extra_links = 2};
    stepper->kernel = kernel;
    return (stepper->scratch = scratch_create(kernel, 1, WINDOW_SIDE, error)) &&
           (stepper->window = memory_new_aligned(1, sizeof(Window), error)) &&
           (stepper->forest = forest_create(shape, error));
}

void stepper_destroy(Stepper *stepper) {
    scratch_destroy(stepper->scratch);
    memory_free(stepper->window);
    forest_destroy(stepper->forest);
}

static Record *record_of(const Stepper *stepper, NodeId node) {
    return table_at(&stepper->forest->nodes, node);
}

void stepper_forget(Stepper *stepper) {
    Futures kept[TRAIL_CAPACITY];
    for (size_t i = 0; i < stepper->trail_length; i++)
        kept[i] = record_of(stepper, stepper->trail[i])->futures;
    for (NodeId node = 1; node < stepper->forest->nodes.count; node++)
        record_of(stepper, node)->futures = (Futures){0};
    for (size_t i = 0; i < stepper->trail_length; i++)
        record_of(stepper, stepper->trail[i])->futures = kept[i];
}

// The forest takes at most three quarters of what the others leave.
bool stepper_may_grow(const Stepper *stepper, size_t bytes) {
    size_t limit = memory_limit(), in_use = memory_in_use();
    if (in_use > limit || bytes > limit - in_use) return false;
    return forest_bytes(stepper->forest) + bytes <= 3 * (Uint128)(limit - in_use - bytes);
}

static bool make_room(Stepper *stepper, Table *table, uint32_t records) {
    if (table_has_room(table, records)) return true;
    if (!stepper_may_grow(stepper, table_growth_bytes(table, records)))
        return memory_fail_over_limit(stepper->error);
    return table_reserve(table, records, stepper->error);
}

static bool may_go_on(Stepper *stepper) {
    if (stepper->work >= stepper->next_poll) {
        stepper->next_poll = stepper->work + WORK_BETWEEN_POLLS;
        if (poll_should_stop(stepper->poll)) return fail_as(stepper->error, ERROR_INTERRUPTED, "interrupted");
    }
    return make_room(stepper, &stepper->forest->nodes, SPARE_NODES) &&
           make_room(stepper, &stepper->forest->leaves, SPARE_LEAVES);
}

// Looks the quads up side by side, so that their cache misses overlap.
static inline void join_all(Stepper *stepper, const Quad *quads, NodeId *nodes, int count) {
    Table *table = &stepper->forest->nodes;
    uint32_t hashes[MOST_AT_ONCE];
    for (int i = 0; i < count; i++) {
        hashes[i] = table_hash(table, &quads[i], sizeof(Quad));
        table_prefetch_slot(table, hashes[i]);
    }
    for (int i = 0; i < count; i++)
        nodes[i] = quad_is_empty(quads[i])
                       ? EMPTY_NODE
                       : table_intern_hashed(table, &quads[i], sizeof(Quad), sizeof(Record), hashes[i]);
}

// The central half, as it is now, of the node of `level` that these would make.
static NodeId center_of(Stepper *stepper, Quad quad, int level) {
    if (quad_is_empty(quad)) return EMPTY_NODE;
    if (level == stepper->forest->shape.leaf_level + 1) return leaves_center(stepper, quad);
    Quad center;
    for (int i = 0; i < 4; i++) center.at[i] = forest_quad(stepper->forest, quad.at[i]).at[SOUTH_EAST - i];
    NodeId node;
    join_all(stepper, &center, &node, 1);
    return node;
}

static void add_to_trail(Stepper *stepper, const NodeId *nodes, int count) {
    for (int i = 0; i < count; i++) stepper->trail[stepper->trail_length++] = nodes[i];
}

static NodeId find_future(Stepper *stepper, NodeId node, int level, uint64_t generations);

static inline bool recall(const Futures *futures, uint64_t stamp, NodeId *future) {
    *future = stamp == HAS_FULL ? futures->full : futures->partial;
    return (futures->known & (stamp == HAS_FULL ? HAS_FULL : ~(uint64_t)HAS_FULL)) == stamp;
}

static inline void remember(Futures *futures, uint64_t stamp, NodeId future) {
    *(stamp == HAS_FULL ? &futures->full : &futures->partial) = future;
    futures->known = stamp | (stamp == HAS_FULL ? futures->known : futures->known & HAS_FULL);
}

// For nodes whose children are leaves. Those that are not known are stepped together.
static bool advance_lowest(Stepper *stepper, const NodeId *nodes, NodeId *futures, int count, uint64_t stamp,
                           int generations) {
    int places[MOST_AT_ONCE], unknown = 0;
    Quad quads[MOST_AT_ONCE];
    NodeId found[MOST_AT_ONCE];
    for (int i = 0; i < count; i++) {
        const Record *record = record_of(stepper, nodes[i]);
        if (recall(&record->futures, stamp, &futures[i]) || nodes[i] == EMPTY_NODE) continue;
        places[unknown] = i;
        quads[unknown++] = record->quad;
    }
    if (unknown == 0) return true;
    stepper->work += (uint64_t)unknown;
    if (!may_go_on(stepper) || !leaves_step(stepper, quads, found, unknown, generations)) return false;
    for (int i = 0; i < unknown; i++) {
        futures[places[i]] = found[i];
        remember(&record_of(stepper, nodes[places[i]])->futures, stamp, found[i]);
    }
    return true;
}

static bool advance_all(Stepper *stepper, const NodeId *nodes, NodeId *futures, int count, int level,
                        uint64_t generations) {
    bool is_full = generations >> (level - 3) == 2;
    uint64_t stamp = is_full ? HAS_FULL : generations << 2 | (uint64_t)stepper->place.generation << 1;
    if (level == stepper->forest->shape.leaf_level + 1)
        return advance_lowest(stepper, nodes, futures, count, stamp, (int)generations);
    for (int i = 0; i < count; i++) {
        if (recall(&record_of(stepper, nodes[i])->futures, stamp, &futures[i]) || nodes[i] == EMPTY_NODE)
            continue;
        if ((futures[i] = find_future(stepper, nodes[i], level, generations)) == FAILED_NODE) return false;
        remember(&record_of(stepper, nodes[i])->futures, stamp, futures[i]);
    }
    return true;
}

static NodeId find_future(Stepper *stepper, NodeId node, int level, uint64_t generations) {
    stepper->work++;
    Quad quad = record_of(stepper, node)->quad;
    if (!may_go_on(stepper)) return FAILED_NODE;

    // Nine overlapping nodes of half the side give a 3 x 3 of quarter-side nodes, halfway there.
    Mosaic mosaic = forest_mosaic(stepper->forest, quad);
    NodeId nine[9], halfway[9], four[4];
    uint64_t half = (uint64_t)1 << (level - 3);
    bool goes_half = generations > half;
    if (goes_half) {
        Quad between[5] = {mosaic_quad(&mosaic, 1, 0), mosaic_quad(&mosaic, 0, 1), mosaic_quad(&mosaic, 1, 1),
                           mosaic_quad(&mosaic, 2, 1), mosaic_quad(&mosaic, 1, 2)};
        NodeId joined[5];
        join_all(stepper, between, joined, 5);
        NodeId all[9] = {quad.at[0], joined[0],  quad.at[1], joined[1], joined[2],
                         joined[3],  quad.at[2], joined[4],  quad.at[3]};
        memcpy(nine, all, sizeof nine);
        if (!advance_all(stepper, nine, halfway, 9, level - 1, half)) {
            add_to_trail(stepper, nine, 9);
            return FAILED_NODE;
        }
        generations -= half;
    } else {
        for (int i = 0; i < 9; i++)
            halfway[i] = center_of(stepper, mosaic_quad(&mosaic, i % 3, i / 3), level - 1);
    }

    Quad quads[4], future;
    for (int i = 0; i < 4; i++) {
        const NodeId *corner = &halfway[(i & 1) + 3 * (i >> 1)];
        quads[i] = (Quad){{corner[0], corner[1], corner[3], corner[4]}};
    }
    join_all(stepper, quads, four, 4);
    if (!advance_all(stepper, four, future.at, 4, level - 1, generations)) {
        add_to_trail(stepper, nine, goes_half ? 9 : 0);
        add_to_trail(stepper, four, 4);
        return FAILED_NODE;
    }
    join_all(stepper, &future, &node, 1);
    return node;
}

// Leaves a margin such that the root's central half holds all that the cells can become.
static bool pad(Tree *tree, int64_t generations, Error *error) {
    int level = (int)max64(tree->square.level + 2, bit_length((uint64_t)generations - 1) + 3);
    while (tree->square.level < level)
        if (!tree_grow(tree, error)) return false;
    return true;
}

static bool check_coordinates(const Tree *tree, Error *error) {
    if (square_clip(tree->square, RECT_EVERYTHING).width == square_side(tree->square) &&
        square_clip(tree->square, RECT_EVERYTHING).height == square_side(tree->square))
        return true;
    if (tree->square.level > MAX_TREE_LEVEL) return coordinates_check(tree->square.x, tree->square.y, error);
    return survey_tree(tree, error) && survey_check_coordinates(tree, error);
}

bool stepper_step(Stepper *stepper, Tree *tree, int64_t generation, int64_t generations, const Poll *poll,
                  Error *error) {
    // Windows lie an even number of cells and generations from here, and a rule can tell no more than that.
    stepper->place = (Place){(int64_t)(tree->square.x & 1), (int64_t)(tree->square.y & 1),
                             kernel_traits(stepper->kernel)->alternates ? generation & 1 : 0};
    stepper->poll = poll;
    stepper->error = error;
    stepper->trail_length = 0;

    Tree next = *tree;
    if (!tree_trim(&next, CANVAS_LEVEL, error) || !pad(&next, generations, error)) return false;
    NodeId root = next.root;
    if (!advance_all(stepper, &root, &next.root, 1, next.square.level, (uint64_t)generations)) return false;
    next.square = square_center(next.square);
    if (!tree_trim(&next, CANVAS_LEVEL, error) || !check_coordinates(&next, error)) return false;
    *tree = next;
    return true;
}
