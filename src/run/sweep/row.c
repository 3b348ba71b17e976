#include "run/sweep/row.h"

#include <string.h>

const FieldType FIELDS[FIELD_COUNT] = {
    [FIELD_RULE] = {"rule", false},
    [FIELD_SEED] = {"seed", true},
    [FIELD_GRID] = {"grid", false},
    [FIELD_REASON] = {"reason", false},
    [FIELD_GENERATION] = {"generation", true},
    [FIELD_POPULATION] = {"population", true},
    [FIELD_PERIOD] = {"period", true},
    [FIELD_SINCE] = {"since", true},
    [FIELD_DENSITY] = {"density", true},
    [FIELD_ACTIVITY] = {"activity", true},
    [FIELD_CLASS] = {"class", false},
    [FIELD_DX] = {"dx", true},
    [FIELD_DY] = {"dy", true},
    [FIELD_ESCAPED] = {"escaped", true},
    [FIELD_X] = {"x", true},
    [FIELD_Y] = {"y", true},
    [FIELD_WIDTH] = {"width", true},
    [FIELD_HEIGHT] = {"height", true},
    [FIELD_ERROR] = {"error", false},
    [FIELD_RUN] = {"run", true},
    [FIELD_RUNS] = {"runs", true},
    [FIELD_SWEEP] = {"sweep", false},
    [FIELD_COMMAND] = {"command", false},
    [FIELD_CURVE] = {"curve", false},
    [FIELD_PICTURE] = {"picture", false},
};

bool row_pack(const Row *row, Bytes *packed, Error *error) {
    for (int field = 0; field < FIELD_COUNT; field++) {
        const char *text = row->fields[field] ? row->fields[field] : "";
        if (!bytes_append(packed, text, strlen(text) + 1, error)) return false;
    }
    return true;
}

size_t row_unpack(const char *packed, size_t size, Row *row) {
    size_t used = 0;
    for (int field = 0; field < FIELD_COUNT; field++) {
        const char *end = used < size ? memchr(packed + used, 0, size - used) : NULL;
        if (!end) return 0;
        row->fields[field] = packed + used;
        used = (size_t)(end - packed) + 1;
    }
    return used;
}
