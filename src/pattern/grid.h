// The shape of a world: its size and what lies past its edges.
#pragma once

#include "pattern/geometry.h"

typedef enum Edges {
    EDGES_DEAD,
    EDGES_TORUS,
    EDGES_WRAP_X,
    EDGES_WRAP_Y,
    EDGES_KLEIN,
    EDGES_CROSS,
    EDGES_SPHERE,
} Edges;

enum { GRID_ENDLESS = -1 };
#define GRID_MAX_SIDE ((int64_t)2000000000)

// A finite side covers 0 to its length - 1. With one endless side the grid is a tube.
typedef struct Grid {
    int64_t width, height; // or GRID_ENDLESS
    Edges edges;
    int64_t shift_x; // on crossing the top or bottom: Golly's `:TW+s,H` and `:KW*+s,H`
    int64_t shift_y; // on crossing a side: `:TW,H+s` and `:KW,H*+s`
    bool mirrors_x;  // Klein bottle: `:KW*,H` if true, else `:KW,H*`
    bool distinct;   // on a narrow torus each other cell counts once, and a cell is not its own neighbour
} Grid;

#define GRID_PLANE ((Grid){.width = GRID_ENDLESS, .height = GRID_ENDLESS})

static inline bool grid_is_plane(const Grid *grid) {
    return grid->width == GRID_ENDLESS && grid->height == GRID_ENDLESS;
}

static inline bool grid_is_bounded(const Grid *grid) {
    return grid->width != GRID_ENDLESS && grid->height != GRID_ENDLESS;
}

// Fails for a grid that cannot exist, such as an oblong sphere.
bool grid_check(const Grid *grid, Error *error);
bool grid_equal(const Grid *a, const Grid *b);
// The cells of the grid; an endless side reaches COORDINATE_LIMIT both ways.
Rect grid_rect(const Grid *grid);

// Whether that axis is joined end to end with no twist or shift.
bool grid_wraps_x(const Grid *grid);
bool grid_wraps_y(const Grid *grid);

// Turns any position near a bounded grid into the cell that a neighbour there reads.
// False if that is no cell.
bool grid_resolve(const Grid *grid, int64_t *x, int64_t *y);

// "dead", "torus", "wrap-x", ... in the order of Edges, then NULL.
extern const char *const EDGES_NAMES[];
