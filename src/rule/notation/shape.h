// The neighbourhoods of Larger than Life: which cells within a range count, and how much.
#pragma once

#include "base/span.h"
#include "rule/rule.h"

// Each stands after the N of a rule. '@' is a bit mask and 'W' a list of weights.
#define SHAPE_LETTERS "MNC2+X*#BDHA3LG@W"

typedef struct Shape {
    char letter;
    int range;   // as written: a triangular shape reaches twice as far sideways
    Span digits; // the hexadecimal digits of '@' and 'W'
} Shape;

int shape_max_range(char letter);
Lattice shape_lattice(char letter);
// The cells of the square, the centre too.
static inline size_t shape_area(int range) {
    return (size_t)(2 * range + 1) * (size_t)(2 * range + 1);
}

static inline int shape_reach_across(const Shape *shape) {
    return shape->letter == 'L' ? 2 * shape->range : shape->range;
}

// The centre's weight is 0 in all but 'G' and 'W'.
int shape_weight(const Shape *shape, int dx, int dy);
// The cells of any weight but the centre, in reading order. Returns how many there are.
size_t shape_taps(const Shape *shape, Tap *taps);
size_t shape_most_taps(const Shape *shape);

// Makes `shape`, whose range is set, the mask of these cells. `digits` needs room for a quarter of the area.
void shape_write_mask(Shape *shape, const Tap *taps, size_t count, char *digits);

// -1 for any other character.
int hex_digit_value(char digit);
