#include "rule/suffix.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "rule/scanner.h"

// In the order of Edges. Golly cannot wrap only one side of a finite grid.
static const char LETTERS[] = "PTPPKCS";

enum { SIDE_TEXT_SIZE = 28 };

static char *format_side(int64_t length, bool is_twisted, int64_t shift, char text[SIDE_TEXT_SIZE]) {
    int end = snprintf(text, SIDE_TEXT_SIZE, "%" PRId64 "%s", length == GRID_ENDLESS ? 0 : max64(length, 1),
                       is_twisted ? "*" : "");
    if (shift) snprintf(text + end, (size_t)(SIDE_TEXT_SIZE - end), "%+" PRId64, shift);
    return text;
}

static bool is_narrow(int64_t length) {
    return length == 1 || length == 2;
}

bool suffix_format(const Grid *grid, char text[SUFFIX_TEXT_SIZE]) {
    text[0] = 0;
    if (grid_is_plane(grid)) return true;
    bool wraps_tube = !grid_is_bounded(grid) && (grid_wraps_x(grid) || grid_wraps_y(grid));
    bool is_klein = grid->edges == EDGES_KLEIN;
    char width[SIDE_TEXT_SIZE], height[SIDE_TEXT_SIZE];
    format_side(grid->width, is_klein && grid->mirrors_x, grid->shift_x, width);
    format_side(grid->height, is_klein && !grid->mirrors_x, grid->shift_y, height);
    if (grid->edges == EDGES_SPHERE)
        snprintf(text, SUFFIX_TEXT_SIZE, ":S%s", width);
    else
        snprintf(text, SUFFIX_TEXT_SIZE, ":%c%s,%s", wraps_tube ? 'T' : LETTERS[grid->edges], width, height);

    if (grid_is_bounded(grid) && (grid->edges == EDGES_WRAP_X || grid->edges == EDGES_WRAP_Y)) return false;
    if (grid->distinct && (is_narrow(grid->width) || is_narrow(grid->height))) return false;
    return grid->width != 0 && grid->height != 0;
}

bool suffix_is_too_narrow(const Grid *grid, const Rule *rule) {
    return rule->least_side && !grid_is_plane(grid) && min64(grid->width, grid->height) < rule->least_side;
}

void suffix_widen(Grid *grid, const Rule *rule) {
    if (!suffix_is_too_narrow(grid, rule)) return;
    grid->width = max64(grid->width, rule->least_side);
    grid->height = max64(grid->height, rule->least_side);
    warning("this rule needs sides of twice its range, so the grid is %" PRId64 " x %" PRId64, grid->width,
            grid->height);
}

typedef struct Side {
    int64_t length, shift;
    bool is_twisted;
} Side;

static bool accept_mark(Scanner *scanner, const char *mark) {
    scanner->at += strspn(scanner->at, " \t");
    bool is_there = scanner_accept(scanner, mark);
    scanner->at += strspn(scanner->at, " \t\n");
    return is_there;
}

static bool parse_side(Scanner *scanner, Edges edges, Side *side) {
    if (!scanner_number(scanner, "a side", 0, GRID_MAX_SIDE, &side->length)) return false;
    if (side->length == 0) side->length = GRID_ENDLESS;
    side->is_twisted = edges == EDGES_KLEIN && accept_mark(scanner, "*");
    int64_t sign = accept_mark(scanner, "+") ? 1 : accept_mark(scanner, "-") ? -1 : 0;
    if (sign && !scanner_number(scanner, "a shift", 0, GRID_MAX_SIDE, &side->shift)) return false;
    side->shift *= sign;
    if (side->length != GRID_ENDLESS) side->shift %= side->length;
    return true;
}

// A twisted side can only be shifted by 1, and only if it is even.
static bool settle_twist(Scanner *scanner, Side *width, Side *height) {
    if (width->is_twisted && height->is_twisted)
        return scanner_refuse(scanner, "only one side of a Klein bottle can have a star");
    Side *twisted = width->is_twisted ? width : height, *straight = width->is_twisted ? height : width;
    if (straight->shift) return scanner_refuse(scanner, "a Klein bottle's shift must be on its starred side");
    twisted->shift = twisted->shift != 0 && twisted->length % 2 == 0;
    return true;
}

static bool parse_sides(Scanner *scanner, Edges edges, Side *width, Side *height) {
    if (!parse_side(scanner, edges, width)) return false;
    height->length = width->length;
    if (edges != EDGES_SPHERE && accept_mark(scanner, ",") && *scanner->at) {
        if (!parse_side(scanner, edges, height)) return false;
    }
    if (*scanner->at) return scanner_fail(scanner, "the end of the grid");
    return edges != EDGES_KLEIN || settle_twist(scanner, width, height);
}

bool suffix_parse(const char *rule_text, const char *colon, Grid *grid, Error *error) {
    Scanner scanner = {rule_text, colon + 1, error};
    *grid = GRID_PLANE;
    if (!*scanner.at) return true;
    Edges edges = EDGES_DEAD;
    while (!accept_mark(&scanner, (char[]){LETTERS[edges], 0}))
        if (edges++ == EDGES_SPHERE) return scanner_fail(&scanner, "a kind of grid (P, T, K, C or S)");
    if (!*scanner.at && edges <= EDGES_TORUS) return true;

    Side width = {0}, height = {0};
    if (!parse_sides(&scanner, edges, &width, &height)) return false;
    Grid named = {width.length, height.length, edges, width.shift, height.shift, width.is_twisted, false};
    Error cause;
    if (!grid_check(&named, &cause)) return scanner_refuse(&scanner, cause.message);
    if (!grid_is_plane(&named)) *grid = named;
    return true;
}
