// What a sweep keeps of one run. The columns are a file format: later releases only add to them.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/bytes.h"

typedef enum Field {
    FIELD_RULE,
    FIELD_SEED,
    FIELD_GRID,
    FIELD_REASON,
    FIELD_GENERATION,
    FIELD_POPULATION,
    FIELD_PERIOD,
    FIELD_SINCE,
    FIELD_DENSITY,
    FIELD_ACTIVITY,
    FIELD_CLASS,
    FIELD_DX,
    FIELD_DY,
    FIELD_ESCAPED,
    FIELD_X,
    FIELD_Y,
    FIELD_WIDTH,
    FIELD_HEIGHT,
    FIELD_ERROR,
    FIELD_RUN,
    FIELD_RUNS,
    FIELD_SWEEP,
    FIELD_COMMAND,
    FIELD_CURVE,
    FIELD_PICTURE,
    FIELD_COUNT,
} Field;

typedef struct FieldType {
    const char *name;
    bool is_number;
} FieldType;

extern const FieldType FIELDS[FIELD_COUNT];

// Each field as text, which is empty where it does not apply. Numbers are spelt as in JSON.
typedef struct Row {
    const char *fields[FIELD_COUNT];
} Row;

// Between processes, and to Lua, a row travels as its fields in order, each ending in a NUL.
// Packing takes NULL for an empty field.
bool row_pack(const Row *row, Bytes *packed, Error *error);
// Gives the size of the row at the start of `packed`, or 0 if it is not all there.
size_t row_unpack(const char *packed, size_t size, Row *row);
