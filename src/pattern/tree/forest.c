#include "pattern/tree/forest.h"

#include "base/memory.h"
#include "pattern/tree/survey.h"

Forest *forest_create(ForestShape shape, Error *error) {
    Forest *forest = memory_new(1, sizeof *forest, error);
    if (!forest) return NULL;
    size_t leaf_size = (sizeof(LeafRow) << shape.leaf_level) * (size_t)shape.planes;
    forest->shape = shape;
    forest->leaves = table_of(leaf_size, leaf_size);
    forest->nodes = table_of(sizeof(Quad), sizeof(Quad) + shape.extra_bytes);
    forest->summaries = table_of(sizeof(uint64_t), sizeof(Summary));
    // Record 0 of each stands for EMPTY_NODE, so it must exist.
    if (table_reserve(&forest->leaves, 1, error) && table_reserve(&forest->nodes, 1, error)) return forest;
    forest_destroy(forest);
    return NULL;
}

void forest_destroy(Forest *forest) {
    if (!forest) return;
    table_clear(&forest->leaves);
    table_clear(&forest->nodes);
    table_clear(&forest->summaries);
    memory_free(forest);
}

size_t forest_node_count(const Forest *forest) {
    return (size_t)forest->leaves.count + forest->nodes.count;
}

size_t forest_bytes(const Forest *forest) {
    return table_bytes(&forest->leaves) + table_bytes(&forest->nodes) + table_bytes(&forest->summaries);
}

static int link_count(const Forest *forest) {
    return 4 + forest->shape.extra_links;
}

static void mark(Forest *forest, NodeId node) {
    if (node & LEAF_FLAG) {
        table_mark(&forest->leaves, node & ~LEAF_FLAG);
    } else if (node != EMPTY_NODE && table_mark(&forest->nodes, node)) {
        const NodeId *links = table_at(&forest->nodes, node);
        for (int i = 0; i < link_count(forest); i++) mark(forest, links[i]);
    }
}

static void renumber(const Forest *forest, NodeId *links, size_t count) {
    for (size_t i = 0; i < count; i++) {
        NodeId flag = links[i] & LEAF_FLAG;
        links[i] = flag | table_renumbered(flag ? &forest->leaves : &forest->nodes, links[i] ^ flag);
    }
}

void forest_collect(Forest *forest, NodeId *roots, size_t count) {
    table_clear(&forest->summaries);
    table_unmark(&forest->leaves);
    table_unmark(&forest->nodes);
    for (size_t i = 0; i < count; i++) mark(forest, roots[i]);
    table_compact(&forest->leaves);
    table_compact(&forest->nodes);
    renumber(forest, roots, count);
    for (NodeId node = 1; node < forest->nodes.count; node++)
        renumber(forest, table_at(&forest->nodes, node), (size_t)link_count(forest));
    table_reindex(&forest->leaves);
    table_reindex(&forest->nodes);
}

NodeId forest_join(Forest *forest, Quad quad, Error *error) {
    if (quad_is_empty(quad)) return EMPTY_NODE;
    NodeId node = table_intern(&forest->nodes, &quad, error);
    return node ? node : FAILED_NODE;
}

Block canvas_start(Canvas *canvas, int level, int planes) {
    for (int plane = 0; plane < planes; plane++) memset(canvas->rows[plane], 0, sizeof(uint64_t) << level);
    return (Block){canvas->rows[0], 1 << level, 1 << level, planes, 1, CANVAS_SIDE};
}

void forest_paint(const Forest *forest, NodeId node, int level, Canvas *canvas, int x, int y) {
    int side = 1 << level;
    if (node & LEAF_FLAG) {
        const LeafRow *rows = forest_leaf(forest, node);
        for (int plane = 0; plane < forest->shape.planes; plane++)
            for (int row = 0; row < side; row++) canvas->rows[plane][y + row] |= (uint64_t)*rows++ << x;
    } else if (node != EMPTY_NODE) {
        Quad quad = forest_quad(forest, node);
        for (int i = 0; i < 4; i++)
            forest_paint(forest, quad.at[i], level - 1, canvas, x + (i & 1) * side / 2,
                         y + (i >> 1) * side / 2);
    }
}

Block forest_expand(const Forest *forest, NodeId node, int level, Canvas *canvas) {
    Block cells = canvas_start(canvas, level, forest->shape.planes);
    forest_paint(forest, node, level, canvas, 0, 0);
    return cells;
}

NodeId forest_cut(Forest *forest, int level, const Canvas *canvas, int x, int y, Error *error) {
    int side = 1 << level;
    if (level > forest->shape.leaf_level) {
        Quad quad;
        for (int i = 0; i < 4; i++) {
            quad.at[i] =
                forest_cut(forest, level - 1, canvas, x + (i & 1) * side / 2, y + (i >> 1) * side / 2, error);
            if (quad.at[i] == FAILED_NODE) return FAILED_NODE;
        }
        return forest_join(forest, quad, error);
    }
    LeafRow rows[MAX_PLANES * MAX_LEAF_SIDE], *next = rows, live = 0;
    for (int plane = 0; plane < forest->shape.planes; plane++)
        for (int row = 0; row < side; row++)
            live |= *next++ = (LeafRow)(canvas->rows[plane][y + row] >> x & low_bits(side));
    if (!live) return EMPTY_NODE;
    uint32_t number = table_intern(&forest->leaves, rows, error);
    return number ? number | LEAF_FLAG : FAILED_NODE;
}

Table memo_of(size_t key_size) {
    return table_of(key_size, key_size + sizeof(uint64_t));
}

bool memo_recall(const Table *memo, const void *key, NodeId *node) {
    const char *record = table_find(memo, key);
    if (record) memcpy(node, record + memo->key_size, sizeof *node);
    return record != NULL;
}

NodeId memo_keep(Table *memo, const void *key, NodeId node, Error *error) {
    char *record = node == FAILED_NODE ? NULL : table_put(memo, key, error);
    if (!record) return FAILED_NODE;
    memcpy(record + memo->key_size, &node, sizeof node);
    return node;
}
