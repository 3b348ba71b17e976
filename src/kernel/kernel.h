// A rule compiled for this processor. It advances blocks of cells, and knows no topology or threads.
// Stepping allocates nothing and cannot fail, unless the rule has an oracle.
#pragma once

#include "rule/rule.h"

typedef struct Kernel Kernel;

typedef struct KernelOptions {
    uint64_t seed;           // of chance draws
    bool against_background; // cells hold their difference from a B0 rule's background
    // If not 0, of the offsets that are equal modulo this only the first counts, and none that equals (0, 0).
    int64_t fold_width, fold_height;
} KernelOptions;

// Holds a reference to the rule.
Kernel *kernel_create(Rule *rule, const KernelOptions *options, Error *error);
Kernel *kernel_retain(Kernel *kernel);
void kernel_destroy(Kernel *kernel); // lets go of one reference; NULL is allowed

typedef struct KernelTraits {
    int planes, range;
    int cost;            // rough time for a cell, where Life is 1
    bool alternates;     // odd and even generations follow different rules
    bool uses_place;     // a cell's position matters, as with chance and triangles
    bool has_chance;     // for a rule with an oracle, this turns true when chance first comes up
    bool walks;          // it steps a cell at a time, and not whole words
    bool learns;         // it has an oracle: step on the oracle's thread only, and expect failures
    bool takes_any_form; // of RowForm, and not only rows with margins
} KernelTraits;

const KernelTraits *kernel_traits(const Kernel *kernel);

// One thread's working memory, for patches up to this size. Windows need 1 and WINDOW_SIDE.
typedef struct Scratch Scratch;
Scratch *scratch_create(const Kernel *kernel, size_t stride, int64_t rows, Error *error);
void scratch_destroy(Scratch *scratch); // NULL is allowed

// Where and when the first bit of some cells is. Chance, triangles and B0 depend on it.
typedef struct Place {
    int64_t x, y, generation;
} Place;

// A kernel may read, but never uses or changes, this many words before and after the rows that it needs.
enum { PATCH_SLACK_WORDS = 64 };

typedef enum RowForm {
    ROWS_HAVE_MARGINS,
    // Of a row of W words, cell x is bit x / W of word x % W, so a cell's neighbours are the same bit of the
    // words beside, and need no shift. The margins are a word at each end. W is at least FOLD_LEAST_WORDS.
    ROWS_FOLDED,
    // One word, with no margin and no bits past its width.
    ROWS_BARE_DEAD,
    ROWS_BARE_WRAPPED,
} RowForm;

enum { FOLD_LEAST_WORDS = 8 };

// Whole rows of bit planes, to be advanced by one generation. `from` also has `range` rows above and below,
// and does not overlap `to`. A row's last word is followed at once by the next row's first, so the caller
// keeps a margin of `range` cells beside the cells that it cares for; `to` gets junk in that margin.
typedef struct Patch {
    const uint64_t *from;
    uint64_t *to;
    size_t stride, plane_stride;
    int64_t width, rows; // of the cells of interest, which start at each row's first bit
    Place place;
    RowForm form;
} Patch;

bool kernel_step(Kernel *kernel, const Patch *patch, Scratch *scratch, Error *error);

enum { WINDOW_SIDE = 64 };

// A square of cells, a word a row: the working form of a tile and of a HashLife leaf step.
typedef struct Window {
    _Alignas(64) uint64_t rows[MAX_PLANES][WINDOW_SIDE];
} Window;

// Advances the top-left width x height cells in place; `height` is a multiple of 8. Cells within
// generations * range of that area's border, and all outside it, become junk. Planes that the rule
// does not have are not touched.
bool kernel_step_window(Kernel *kernel, Window *window, int width, int height, int generations, Place place,
                        Scratch *scratch, Error *error);
