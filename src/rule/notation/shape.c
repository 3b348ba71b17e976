#include "rule/notation/shape.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { GAUSSIAN_MAX_RANGE = 50 };

int shape_max_range(char letter) {
    return letter == 'G' ? GAUSSIAN_MAX_RANGE : letter == 'L' ? RULE_MAX_RANGE / 2 : RULE_MAX_RANGE;
}

Lattice shape_lattice(char letter) {
    return letter == 'L' ? LATTICE_TRIANGULAR : strchr("HA3", letter) ? LATTICE_HEXAGONAL : LATTICE_SQUARE;
}

int hex_digit_value(char digit) {
    if (!isxdigit((unsigned char)digit)) return -1;
    return is_digit(digit) ? digit - '0' : (digit | 0x20) - 'a' + 10;
}

static size_t reading_index(const Shape *shape, int dx, int dy) {
    return (size_t)(dy + shape->range) * (size_t)(2 * shape->range + 1) + (size_t)(dx + shape->range);
}

// A mask leaves out the centre.
static size_t mask_index(const Shape *shape, int dx, int dy) {
    size_t index = reading_index(shape, dx, dy);
    return index - (index > reading_index(shape, 0, 0));
}

static bool mask_has(const Shape *shape, int dx, int dy) {
    size_t index = mask_index(shape, dx, dy);
    return hex_digit_value(shape->digits.at[index / 4]) & 8 >> index % 4;
}

void shape_write_mask(Shape *shape, const Tap *taps, size_t count, char *digits) {
    size_t length = shape_area(shape->range) / 4;
    memset(digits, '0', length);
    for (const Tap *tap = taps; tap < taps + count; tap++) {
        size_t index = mask_index(shape, tap->dx, tap->dy);
        digits[index / 4] = "0123456789ABCDEF"[hex_digit_value(digits[index / 4]) | 8 >> index % 4];
    }
    shape->digits = (Span){digits, digits + length};
}

// One or two digits a cell, whose top bit is the sign.
static int listed_weight(const Shape *shape, int dx, int dy) {
    bool is_wide = span_size(shape->digits) > shape_area(shape->range);
    const char *digits = shape->digits.at + (reading_index(shape, dx, dy) << is_wide);
    int value =
        is_wide ? 16 * hex_digit_value(digits[0]) + hex_digit_value(digits[1]) : hex_digit_value(*digits);
    int sign_bit = is_wide ? 0x80 : 0x8;
    return value & sign_bit ? sign_bit - value : value;
}

static bool has(const Shape *shape, int dx, int dy) {
    int range = shape->range, across = abs(dx), down = abs(dy);
    switch (shape->letter) {
    case 'N': return across + down <= range;
    case 'C': return dx * dx + dy * dy <= range * range + range;
    case '2': return dx * dx + dy * dy <= range * range;
    case '+': return dx == 0 || dy == 0;
    case 'X': return across == down;
    case '*': return dx == 0 || dy == 0 || across == down;
    case '#': return across == 1 || down == 1;
    case 'B': return (across + down) % 2 == 1;
    case 'D': return (across + down) % 2 == 0;
    case 'H': return abs(dx - dy) <= range;
    case 'A': return dx == 0 || dy == 0 || dx == dy;
    case '3': return (dx == 0 && dy < 0) || (dy == 0 && dx < 0) || (dx == dy && dx > 0);
    case 'L': return across <= 2 * range - down + (dy < 0); // for a triangle whose flat side is on top
    case '@': return mask_has(shape, dx, dy);
    default: return true;
    }
}

int shape_weight(const Shape *shape, int dx, int dy) {
    if (shape->letter == 'W') return listed_weight(shape, dx, dy);
    if (shape->letter == 'G') return (shape->range + 1 - abs(dx)) * (shape->range + 1 - abs(dy));
    return (dx != 0 || dy != 0) && has(shape, dx, dy);
}

size_t shape_most_taps(const Shape *shape) {
    return (size_t)(2 * shape->range + 1) * (size_t)(2 * shape_reach_across(shape) + 1);
}

size_t shape_taps(const Shape *shape, Tap *taps) {
    size_t count = 0;
    for (int dy = -shape->range; dy <= shape->range; dy++) {
        for (int dx = -shape_reach_across(shape); dx <= shape_reach_across(shape); dx++) {
            int weight = shape_weight(shape, dx, dy);
            if (weight != 0 && (dx != 0 || dy != 0)) taps[count++] = (Tap){(int16_t)dx, (int16_t)dy, weight};
        }
    }
    return count;
}
