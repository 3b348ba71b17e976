#include "pattern/listing.h"

#include <inttypes.h>

#include "base/memory.h"
#include "pattern/tree/survey.h"

// A ListedNode, packed. Quadrants that are empty are 0, so an entry is empty exactly when its Quad is.
typedef struct Entry {
    Quad quad; // a bitmap's low and high halves are in the first two
    int level;
    bool is_bitmap;
    NodeId node; // once it has been made
} Entry;

struct Listing {
    Entry *entries; // by number; entry 0 is empty
    size_t count, capacity;
    int highest_state;
};

static bool append(Listing *listing, Entry entry, Error *error) {
    if (listing->count == UINT32_MAX) return fail(error, "there are too many nodes");
    if (!RESERVE(listing->entries, listing->capacity, listing->count + 1, error)) return false;
    listing->entries[listing->count++] = entry;
    return true;
}

Listing *listing_create(Error *error) {
    Listing *listing = memory_new(1, sizeof *listing, error);
    if (listing && append(listing, (Entry){0}, error)) return listing;
    listing_destroy(listing);
    return NULL;
}

void listing_destroy(Listing *listing) {
    if (listing) memory_free(listing->entries);
    memory_free(listing);
}

static bool take_state(Listing *listing, uint64_t state, uint32_t *quadrant, Error *error) {
    if (state >= MAX_STATES) return fail(error, "state %" PRIu64 " is above %d", state, MAX_STATES - 1);
    listing->highest_state = (int)max64(listing->highest_state, (int64_t)state);
    *quadrant = (uint32_t)state;
    return true;
}

static bool take_child(const Listing *listing, uint64_t number, int level, uint32_t *quadrant, Error *error) {
    if (number >= listing->count) return fail(error, "node %" PRIu64 " is used before it is defined", number);
    const Entry *child = &listing->entries[number];
    if (number && child->level != level - 1)
        return fail(error, "node %" PRIu64 " has level %d, but a quadrant of this node needs level %d",
                    number, child->level, level - 1);
    *quadrant = quad_is_empty(child->quad) ? 0 : (uint32_t)number;
    return true;
}

bool listing_add(Listing *listing, const ListedNode *node, Error *error) {
    if (node->is_bitmap) {
        Quad halves = {{(uint32_t)node->bitmap, (uint32_t)(node->bitmap >> 32)}};
        return append(listing, (Entry){.quad = halves, .level = LISTED_BITMAP_LEVEL, .is_bitmap = true},
                      error);
    }
    if (node->level < LISTED_STATES_LEVEL) return fail(error, "a node cannot have level %d", node->level);
    Entry entry = {.level = node->level};
    for (int i = 0; i < 4; i++)
        if (!(node->level == LISTED_STATES_LEVEL
                  ? take_state(listing, node->quadrants[i], &entry.quad.at[i], error)
                  : take_child(listing, node->quadrants[i], node->level, &entry.quad.at[i], error)))
            return false;
    return append(listing, entry, error);
}

typedef struct Assembly {
    Entry *entries;
    Tree tree;
    Error *error;
    Canvas canvas;
} Assembly;

static void paint_entry(Assembly *assembly, const Entry *entry, int x, int y) {
    if (entry->is_bitmap) {
        uint64_t bitmap = entry->quad.at[0] | (uint64_t)entry->quad.at[1] << 32;
        for (; bitmap; bitmap >>= 8) assembly->canvas.rows[0][y++] |= (bitmap & 0xff) << x;
        return;
    }
    for (int i = 0; i < 4; i++) {
        uint32_t part = entry->quad.at[i];
        int part_x = x + ((i & 1) << (entry->level - 1)), part_y = y + ((i >> 1) << (entry->level - 1));
        if (entry->level == LISTED_STATES_LEVEL)
            for (int plane = 0; part; plane++, part >>= 1)
                assembly->canvas.rows[plane][part_y] |= (uint64_t)(part & 1) << part_x;
        else if (part)
            paint_entry(assembly, &assembly->entries[part], part_x, part_y);
    }
}

// The node of `level` that has a smaller or equal entry at its centre.
static NodeId cut_entry(Assembly *assembly, const Entry *entry, int level) {
    Forest *forest = assembly->tree.forest;
    int margin = ((1 << level) - (1 << entry->level)) / 2;
    canvas_start(&assembly->canvas, level, forest->shape.planes);
    paint_entry(assembly, entry, margin, margin);
    return forest_cut(forest, level, &assembly->canvas, 0, 0, assembly->error);
}

static NodeId make_node(Assembly *assembly, Entry *entry) {
    if (entry->node || quad_is_empty(entry->quad)) return entry->node;
    if (entry->level == MAX_LEAF_LEVEL) return entry->node = cut_entry(assembly, entry, MAX_LEAF_LEVEL);
    Quad quad;
    for (int i = 0; i < 4; i++)
        if ((quad.at[i] = make_node(assembly, &assembly->entries[entry->quad.at[i]])) == FAILED_NODE)
            return FAILED_NODE;
    return entry->node = forest_join(assembly->tree.forest, quad, assembly->error);
}

// Replaces a root that is too high for a Tree with its central half, until it fits.
static bool lower_root(const Entry *entries, Entry *root, Error *error) {
    for (; root->level > MAX_TREE_LEVEL && !quad_is_empty(root->quad); root->level--)
        for (int i = 0; i < 4; i++) {
            Quad outer = entries[root->quad.at[i]].quad;
            root->quad.at[i] = outer.at[SOUTH_EAST - i];
            outer.at[SOUTH_EAST - i] = 0;
            if (!quad_is_empty(outer)) return coordinates_check(INT64_MAX, INT64_MAX, error);
        }
    return true;
}

static bool assemble(Assembly *assembly, Entry root) {
    Tree *tree = &assembly->tree;
    if (!lower_root(assembly->entries, &root, assembly->error)) return false;
    if (quad_is_empty(root.quad)) return true;
    while (tree->square.level < root.level)
        if (!tree_grow(tree, assembly->error)) return false;
    tree->root =
        root.level < CANVAS_LEVEL ? cut_entry(assembly, &root, CANVAS_LEVEL) : make_node(assembly, &root);
    return tree->root != FAILED_NODE && tree_trim(tree, CANVAS_LEVEL, assembly->error);
}

Pattern *listing_finish(Listing *listing, int64_t x, int64_t y, Error *error) {
    Forest *forest = pattern_forest(planes_for_states(listing->highest_state + 1), error);
    Assembly assembly = {.entries = listing->entries, .tree = tree_centered(forest, x, y), .error = error};
    bool is_made = forest && assemble(&assembly, listing->entries[listing->count - 1]);
    listing_destroy(listing);
    if (is_made) return pattern_adopt(assembly.tree, error);
    forest_destroy(forest);
    return NULL;
}

// Walks a copy of the pattern whose leaves are those of the list.
typedef struct NodeWalk {
    const Forest *forest;
    NodeVisitor *visit;
    void *context;
    Table numbers; // a record for each node that has been listed, so its number is the node's
    Error *error;
} NodeWalk;

static void describe_leaf(const Forest *forest, NodeId leaf, ListedNode *listed) {
    const LeafRow *rows = forest_leaf(forest, leaf);
    listed->is_bitmap = listed->level == LISTED_BITMAP_LEVEL;
    if (listed->is_bitmap) {
        for (int y = 0; y < 8; y++) listed->bitmap |= (uint64_t)rows[y] << (8 * y);
        return;
    }
    for (int plane = 0; plane < forest->shape.planes; plane++, rows += 2)
        for (int i = 0; i < 4; i++) listed->quadrants[i] |= (uint64_t)(rows[i >> 1] >> (i & 1) & 1) << plane;
}

// Gives the node's number in the list.
static NodeId list_node(NodeWalk *walk, NodeId node, int level) {
    uint64_t key = node;
    if (node == EMPTY_NODE || memo_recall(&walk->numbers, &key, &node)) return node;
    ListedNode listed = {.level = level};
    if (node & LEAF_FLAG) {
        describe_leaf(walk->forest, node, &listed);
    } else {
        Quad quad = forest_quad(walk->forest, node);
        for (int i = 0; i < 4; i++)
            if ((listed.quadrants[i] = list_node(walk, quad.at[i], level - 1)) == FAILED_NODE)
                return FAILED_NODE;
    }
    if (!walk->visit(walk->context, &listed, walk->error)) return FAILED_NODE;
    return memo_keep(&walk->numbers, &key, walk->numbers.count, walk->error);
}

bool pattern_each_node(const Pattern *pattern, int64_t x, int64_t y, bool bitmaps, NodeVisitor *visit,
                       void *context, Error *error) {
    ForestShape shape = {.leaf_level = bitmaps ? LISTED_BITMAP_LEVEL : LISTED_STATES_LEVEL,
                         .planes = planes_for_states(pattern_highest_state(pattern) + 1)};
    Tree tree = tree_centered(forest_create(shape, error), x, y);
    NodeWalk walk = {tree.forest, visit, context, memo_of(sizeof(uint64_t)), error};
    bool is_done = tree.forest && tree_paste(&tree, pattern_tree(pattern), error) &&
                   tree_trim(&tree, LISTED_BITMAP_LEVEL + 1, error) &&
                   list_node(&walk, tree.root, tree.square.level) != FAILED_NODE;
    table_clear(&walk.numbers);
    forest_destroy(tree.forest);
    return is_done;
}
