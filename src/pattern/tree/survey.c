#include "pattern/tree/survey.h"

typedef struct Survey {
    Forest *forest;
    Error *error;
    // By level, what moving a whole side does to a digest.
    Digest eastward[MAX_TREE_LEVEL], southward[MAX_TREE_LEVEL];
    Canvas canvas;
} Survey;

const Summary *survey_of(const Forest *forest, NodeId node) {
    static const Summary nothing = {0};
    return node == EMPTY_NODE ? &nothing : table_find(&forest->summaries, &(uint64_t){node});
}

static void summarize_leaf(Survey *survey, NodeId leaf, int level, Summary *summary) {
    Block cells = forest_expand(survey->forest, leaf, level, &survey->canvas);
    Rect bounds = block_bounds(&cells);
    summary->left = (uint64_t)bounds.x;
    summary->top = (uint64_t)bounds.y;
    summary->right = (uint64_t)(bounds.x + bounds.width - 1);
    summary->bottom = (uint64_t)(bounds.y + bounds.height - 1);
    cells.height = bounds.y + bounds.height;
    summary->digest = digest_of_block(&cells);
    summary->population = block_population(&cells);
    summary->highest_state = cells.planes == 1 ? 1 : block_highest_state(&cells);
}

static void add_quadrant(const Survey *survey, Summary *whole, const Summary *part, int quadrant, int level) {
    uint64_t x = (uint64_t)(quadrant & 1) << level, y = (uint64_t)(quadrant >> 1) << level;
    Digest digest = part->digest;
    if (x) digest = digest_multiply(digest, survey->eastward[level]);
    if (y) digest = digest_multiply(digest, survey->southward[level]);
    whole->digest = digest_add(whole->digest, digest);
    whole->population += part->population;
    if (whole->left > x + part->left) whole->left = x + part->left;
    if (whole->top > y + part->top) whole->top = y + part->top;
    if (whole->right < x + part->right) whole->right = x + part->right;
    if (whole->bottom < y + part->bottom) whole->bottom = y + part->bottom;
    if (whole->highest_state < part->highest_state) whole->highest_state = part->highest_state;
}

static const Summary *summarize(Survey *survey, NodeId node, int level) {
    const Summary *known = survey_of(survey->forest, node);
    if (known) return known;
    Summary summary = {.node = node, .left = UINT64_MAX, .top = UINT64_MAX};
    if (node & LEAF_FLAG) {
        summarize_leaf(survey, node, level, &summary);
    } else {
        Quad quad = forest_quad(survey->forest, node);
        for (int i = 0; i < 4; i++) {
            if (quad.at[i] == EMPTY_NODE) continue;
            const Summary *part = summarize(survey, quad.at[i], level - 1);
            if (!part) return NULL;
            add_quadrant(survey, &summary, part, i, level - 1);
        }
    }
    Summary *kept = table_put(&survey->forest->summaries, &summary.node, survey->error);
    if (kept) *kept = summary;
    return kept;
}

bool survey_tree(const Tree *tree, Error *error) {
    if (survey_of(tree->forest, tree->root)) return true;
    Survey survey;
    survey.forest = tree->forest;
    survey.error = error;
    Digest eastward = digest_move_factor(1, 0), southward = digest_move_factor(0, 1);
    for (int level = 0; level < tree->square.level; level++) {
        survey.eastward[level] = eastward;
        survey.southward[level] = southward;
        eastward = digest_multiply(eastward, eastward);
        southward = digest_multiply(southward, southward);
    }
    return summarize(&survey, tree->root, tree->square.level) != NULL;
}

// The move from the origin to the corner is made in parts that fit 64 bits.
Digest survey_digest(const Tree *tree) {
    Digest digest = survey_of(tree->forest, tree->root)->digest;
    for (Int128 x = tree->square.x, y = tree->square.y; x || y;) {
        int64_t dx = (int64_t)(x > INT64_MAX ? INT64_MAX : x < -INT64_MAX ? -INT64_MAX : x);
        int64_t dy = (int64_t)(y > INT64_MAX ? INT64_MAX : y < -INT64_MAX ? -INT64_MAX : y);
        digest = digest_multiply(digest, digest_move_factor(dx, dy));
        x -= dx, y -= dy;
    }
    return digest;
}

bool survey_check_coordinates(const Tree *tree, Error *error) {
    if (tree->root == EMPTY_NODE) return true;
    const Summary *summary = survey_of(tree->forest, tree->root);
    return coordinates_check(tree->square.x + summary->left, tree->square.y + summary->top, error) &&
           coordinates_check(tree->square.x + summary->right, tree->square.y + summary->bottom, error);
}

Rect survey_bounds(const Tree *tree) {
    return summary_bounds(survey_of(tree->forest, tree->root), tree->square);
}

Rect summary_bounds(const Summary *summary, Square square) {
    if (!summary->population) return (Rect){0};
    return (Rect){(int64_t)(square.x + summary->left), (int64_t)(square.y + summary->top),
                  (int64_t)(summary->right - summary->left + 1),
                  (int64_t)(summary->bottom - summary->top + 1)};
}
