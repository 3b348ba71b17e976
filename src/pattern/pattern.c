#include "pattern/pattern.h"

#include <stdatomic.h>

#include "base/memory.h"
#include "pattern/tree/survey.h"

struct Pattern {
    Tree tree;
    const Summary *summary;
    Pattern *original; // if this is a translation, the pattern that owns the forest
    atomic_int references;
};

Pattern *pattern_retain(Pattern *pattern) {
    pattern->references++;
    return pattern;
}

void pattern_release(Pattern *pattern) {
    if (!pattern || --pattern->references > 0) return;
    if (pattern->original)
        pattern_release(pattern->original);
    else
        forest_destroy(pattern->tree.forest);
    memory_free(pattern);
}

Forest *pattern_forest(int planes, Error *error) {
    return forest_create((ForestShape){.leaf_level = MAX_LEAF_LEVEL, .planes = planes}, error);
}

// The tree has been surveyed.
static Pattern *wrap(const Tree *tree, Error *error) {
    Pattern *pattern = survey_check_coordinates(tree, error) ? memory_new(1, sizeof *pattern, error) : NULL;
    if (!pattern) return NULL;
    pattern->tree = *tree;
    pattern->summary = survey_of(tree->forest, tree->root);
    pattern->references = 1;
    return pattern;
}

// Takes the forest of a tree, which may be NULL, and gives its Pattern if the tree was made well.
static Pattern *finish(Tree *tree, bool is_made, Error *error) {
    Pattern *pattern = is_made && survey_tree(tree, error) ? wrap(tree, error) : NULL;
    if (!pattern) forest_destroy(tree->forest);
    return pattern;
}

Pattern *pattern_adopt(Tree tree, Error *error) {
    forest_collect(tree.forest, &tree.root, 1);
    return finish(&tree, true, error);
}

Pattern *pattern_from_tree(const Tree *tree, Error *error) {
    Tree copy = *tree;
    copy.forest = pattern_forest(tree->forest->shape.planes, error);
    return finish(&copy, copy.forest && tree_copy(&copy, tree, error), error);
}

const Tree *pattern_tree(const Pattern *pattern) {
    return &pattern->tree;
}

Population pattern_population(const Pattern *pattern) {
    return pattern->summary->population;
}

Rect pattern_bounds(const Pattern *pattern) {
    return summary_bounds(pattern->summary, pattern->tree.square);
}

int pattern_highest_state(const Pattern *pattern) {
    return pattern->summary->highest_state;
}

static int planes_needed(const Pattern *pattern) {
    return planes_for_states(pattern_highest_state(pattern) + 1);
}

Digest pattern_digest(const Pattern *pattern) {
    return survey_digest(&pattern->tree);
}

void pattern_read(const Pattern *pattern, Viewport viewport, Block *picture) {
    tree_read(&pattern->tree, viewport, picture);
}

typedef struct BlockWalk {
    const Pattern *pattern;
    BlockVisitor *visit;
    void *context;
    Error *error;
    Canvas canvas;
} BlockWalk;

// Each block is cut down to its live cells, so that it lies within the pattern's bounds.
static bool visit_block(BlockWalk *walk, NodeId node, Square square) {
    const Forest *forest = walk->pattern->tree.forest;
    const Summary *summary = survey_of(forest, node);
    Rect bounds = summary_bounds(summary, square);
    Block cells = forest_expand(forest, node, CANVAS_LEVEL, &walk->canvas);
    cells.words += summary->top;
    cells.width = bounds.width;
    cells.height = bounds.height;
    cells.planes = planes_needed(walk->pattern);
    for (int plane = 0; plane < cells.planes; plane++)
        for (int64_t y = 0; y < cells.height; y++) *block_row(&cells, plane, y) >>= summary->left;
    return walk->visit(walk->context, &cells, bounds.x, bounds.y, walk->error);
}

static bool visit_blocks(BlockWalk *walk, NodeId node, Square square) {
    if (node == EMPTY_NODE) return true;
    if (square.level == CANVAS_LEVEL) return visit_block(walk, node, square);
    Quad quad = forest_quad(walk->pattern->tree.forest, node);
    for (int i = 0; i < 4; i++)
        if (!visit_blocks(walk, quad.at[i], square_quadrant(square, i))) return false;
    return true;
}

bool pattern_each_block(const Pattern *pattern, BlockVisitor *visit, void *context, Error *error) {
    BlockWalk walk = {.pattern = pattern, .visit = visit, .context = context, .error = error};
    return visit_blocks(&walk, pattern->tree.root, pattern->tree.square);
}

Pattern *pattern_empty(Error *error) {
    Tree tree = tree_centered(pattern_forest(1, error), 0, 0);
    return finish(&tree, tree.forest != NULL, error);
}

// Only the count of references is ever written, so a constant Pattern can be shared.
static Pattern *share(const Pattern *pattern) {
    return pattern_retain((Pattern *)pattern);
}

Pattern *pattern_translate(const Pattern *pattern, int64_t dx, int64_t dy, Error *error) {
    if (pattern->tree.root == EMPTY_NODE || (dx == 0 && dy == 0)) return share(pattern);
    Tree tree = pattern->tree;
    tree.square.x += dx;
    tree.square.y += dy;
    Pattern *moved = wrap(&tree, error);
    if (moved) moved->original = share(pattern->original ? pattern->original : pattern);
    return moved;
}

static Pattern *turned(const Pattern *pattern, Turn turn, Error *error) {
    Tree tree = pattern->tree;
    tree.forest = pattern_forest(tree.forest->shape.planes, error);
    bool is_made = tree.forest && tree_turn(&tree, &pattern->tree, turn, error) && survey_tree(&tree, error);
    if (is_made) {
        const Summary *summary = survey_of(tree.forest, tree.root);
        tree.square.x += (Int128)pattern->summary->left - summary->left;
        tree.square.y += (Int128)pattern->summary->top - summary->top;
    }
    return finish(&tree, is_made, error);
}

Pattern *pattern_rotate(const Pattern *pattern, int quarter_turns_clockwise, Error *error) {
    int64_t turns = floor_mod(quarter_turns_clockwise, 4);
    Turn turn = {.transposes = turns % 2 == 1, .mirrors_x = turns <= 2, .mirrors_y = turns >= 2};
    return turns == 0 ? share(pattern) : turned(pattern, turn, error);
}

Pattern *pattern_flip(const Pattern *pattern, Flip flip, Error *error) {
    Turn turn = {.mirrors_x = flip == FLIP_LEFT_RIGHT, .mirrors_y = flip == FLIP_TOP_BOTTOM};
    return turned(pattern, turn, error);
}

// Like finish, for a tree whose edits have left nodes behind.
static Pattern *finish_edits(Tree *tree, bool is_made, Error *error) {
    return is_made ? pattern_adopt(*tree, error) : finish(tree, false, error);
}

// The cells of the pattern in a square around `frame`, less those in the holes.
static Pattern *punched(const Pattern *pattern, Rect frame, const Rect *holes, size_t count, Error *error) {
    Tree tree = tree_framing(pattern_forest(planes_needed(pattern), error), &pattern->tree, frame);
    bool is_made = tree.forest && tree_copy(&tree, &pattern->tree, error);
    for (size_t i = 0; i < count && is_made; i++) is_made = tree_fill(&tree, holes[i], 0, error);
    return finish_edits(&tree, is_made, error);
}

Pattern *pattern_crop(const Pattern *pattern, Rect area, Error *error) {
    Rect all = pattern_bounds(pattern), kept = rect_intersection(all, area);
    if (rect_equal(kept, all)) return share(pattern);
    if (rect_is_empty(kept)) return pattern_empty(error);
    int64_t right = kept.x + kept.width, bottom = kept.y + kept.height;
    Rect outside[] = {{all.x, all.y, all.width, kept.y - all.y},
                      {all.x, bottom, all.width, all.y + all.height - bottom},
                      {all.x, all.y, kept.x - all.x, all.height},
                      {right, all.y, all.x + all.width - right, all.height}};
    return punched(pattern, kept, outside, COUNT_OF(outside), error);
}

Pattern *pattern_erase(const Pattern *pattern, Rect area, Error *error) {
    Rect all = pattern_bounds(pattern);
    return rect_is_empty(rect_intersection(all, area)) ? share(pattern)
                                                       : punched(pattern, all, &area, 1, error);
}

// An empty tree for both patterns, lined up with the one that would cost more to move.
static Tree common_tree(const Pattern *a, const Pattern *b, Error *error) {
    const Pattern *larger = forest_node_count(a->tree.forest) >= forest_node_count(b->tree.forest) ? a : b;
    Forest *forest = pattern_forest((int)max64(planes_needed(a), planes_needed(b)), error);
    return tree_framing(forest, &larger->tree, rect_union(pattern_bounds(a), pattern_bounds(b)));
}

Pattern *pattern_union(const Pattern *under, const Pattern *over, Error *error) {
    if (under->tree.root == EMPTY_NODE) return share(over);
    if (over->tree.root == EMPTY_NODE) return share(under);
    Tree tree = common_tree(under, over, error);
    bool is_made =
        tree.forest && tree_copy(&tree, &under->tree, error) && tree_paste(&tree, &over->tree, error);
    return finish_edits(&tree, is_made, error);
}

Pattern *pattern_subtract(const Pattern *from, const Pattern *taken, Error *error) {
    if (rect_is_empty(rect_intersection(pattern_bounds(from), pattern_bounds(taken)))) return share(from);
    Tree tree = common_tree(from, taken, error);
    bool is_made =
        tree.forest && tree_copy(&tree, &from->tree, error) && tree_subtract(&tree, &taken->tree, error);
    return finish_edits(&tree, is_made, error);
}

bool pattern_equal(const Pattern *a, const Pattern *b, bool *equal, Error *error) {
    *equal =
        pattern_population(a) == pattern_population(b) && rect_equal(pattern_bounds(a), pattern_bounds(b));
    if (!*equal || a == b) return true;
    Tree first = common_tree(a, b, error), second = first;
    bool is_made = first.forest && tree_copy(&first, &a->tree, error) && tree_copy(&second, &b->tree, error);
    *equal = is_made && first.root == second.root;
    forest_destroy(first.forest);
    return is_made;
}
