// After its prefix a code has strips five cells high, split by 'z', with a character for each column.
#include "format/apgcode.h"

#include <string.h>

#include "base/bytes.h"
#include "base/memory.h"
#include "format/formats.h"

enum { STRIP_HEIGHT = 5, COLUMN_VALUES = 1 << STRIP_HEIGHT, SHORTEST_Y_GAP = 4, LONGEST_Y_GAP = 39 };

static const char DIGITS[] = "0123456789abcdefghijklmnopqrstuvwxyz";

bool apgcode_has_prefix(const char *text) {
    if (text[0] != 'x' || !text[1] || !strchr("spq", text[1])) return false;
    size_t digits = strspn(text + 2, "0123456789");
    return digits > 0 && text[2 + digits] == '_';
}

static int digit_value(char c) {
    const char *found = c ? strchr(DIGITS, c) : NULL;
    return found ? (int)(found - DIGITS) : -1;
}

static bool read_strips(Reader *reader, Span code, Error *error) {
    for (int64_t x = 0, y = 0; code.at < code.end; code.at++) {
        int value = digit_value(*code.at);
        if (value < 0) return reader_expected(reader, code.at, "a digit or a lower-case letter", error);
        if (*code.at == 'z') {
            x = 0;
            y += STRIP_HEIGHT;
        } else if (*code.at == 'y') {
            int extra = ++code.at < code.end ? digit_value(*code.at) : -1;
            if (extra < 0) return reader_expected(reader, code.at, "a digit or a letter after 'y'", error);
            x += SHORTEST_Y_GAP + extra;
        } else if (value >= COLUMN_VALUES) {
            x += *code.at == 'w' ? 2 : 3;
        } else {
            for (int row = 0; row < STRIP_HEIGHT; row++)
                if (!reader_add_cells(reader, code.at, x, y + row, 1, value >> row & 1, error)) return false;
            x++;
        }
    }
    return true;
}

bool apgcode_read(Reader *reader, Error *error) {
    Span rest = reader->text;
    Span code = span_trim(span_take_line(&rest));
    while (!apgcode_has_prefix(code.at) && !span_is_empty(rest)) code = span_trim(span_take_line(&rest));
    span_take_until(&code, '_');
    rest = span_trim(rest);
    if (!span_is_empty(rest)) return reader_expected(reader, rest.at, "nothing after the apgcode", error);
    return read_strips(reader, code, error) && reader_finish_cells(reader, (Rect){0}, error);
}

static bool put(Bytes *code, char c, Error *error) {
    return bytes_append(code, &c, 1, error);
}

static bool put_gap(Bytes *code, int64_t gap, Error *error) {
    for (; gap >= SHORTEST_Y_GAP; gap -= min64(gap, LONGEST_Y_GAP))
        if (!put(code, 'y', error) || !put(code, DIGITS[min64(gap, LONGEST_Y_GAP) - SHORTEST_Y_GAP], error))
            return false;
    return gap == 0 || put(code, "0wx"[gap - 1], error);
}

// One of the eight orientations, as a way to look at a block.
typedef struct Orientation {
    bool mirrors_x, mirrors_y, transposes;
} Orientation;

static int column_value(const Block *cells, Orientation orientation, int64_t column, int64_t top) {
    int value = 0;
    for (int row = 0; row < STRIP_HEIGHT; row++) {
        int64_t x = orientation.transposes ? top + row : column;
        int64_t y = orientation.transposes ? column : top + row;
        if (x >= cells->width || y >= cells->height) break;
        value |= block_get(cells, orientation.mirrors_x ? cells->width - 1 - x : x,
                           orientation.mirrors_y ? cells->height - 1 - y : y)
                 << row;
    }
    return value;
}

static bool encode(const Block *cells, Orientation orientation, Bytes *code, Error *error) {
    int64_t width = orientation.transposes ? cells->height : cells->width;
    int64_t height = orientation.transposes ? cells->width : cells->height;
    if (!bytes_append(code, "", 0, error)) return false;
    for (int64_t top = 0; top < height; top += STRIP_HEIGHT) {
        if (top > 0 && !put(code, 'z', error)) return false;
        for (int64_t column = 0, gap = 0; column < width; column++) {
            int value = column_value(cells, orientation, column, top);
            if (value && (!put_gap(code, gap, error) || !put(code, DIGITS[value], error))) return false;
            gap = value ? 0 : gap + 1;
        }
    }
    return true;
}

static char *encode_best(const Block *cells, Error *error) {
    char *best = NULL;
    for (int turn = 0; turn < 8; turn++) {
        Bytes code = {0};
        if (!encode(cells, (Orientation){turn & 1, turn & 2, turn & 4}, &code, error)) {
            memory_free(code.data);
            memory_free(best);
            return NULL;
        }
        bool is_better = !best || apgcode_precedes(code.data, best);
        memory_free(is_better ? best : code.data);
        if (is_better) best = code.data;
    }
    return best;
}

char *apgcode_encode(const Pattern *phase, Error *error) {
    Rect bounds = pattern_bounds(phase);
    if (rect_is_empty(bounds)) return memory_copy_string("0", error);
    if (pattern_highest_state(phase) > 1 || bounds.width > APGCODE_MAX_SIDE ||
        bounds.height > APGCODE_MAX_SIDE) {
        fail(error, "an apgcode has only two states and at most %d cells a side", APGCODE_MAX_SIDE);
        return NULL;
    }
    Block cells = {0};
    if (!block_create(&cells, bounds.width, bounds.height, 1, error)) return NULL;
    pattern_read(phase, (Viewport){bounds.x, bounds.y, 1}, &cells);
    char *code = encode_best(&cells, error);
    block_destroy(&cells);
    return code;
}

bool apgcode_precedes(const char *a, const char *b) {
    return strlen(a) != strlen(b) ? strlen(a) < strlen(b) : strcmp(a, b) < 0;
}
