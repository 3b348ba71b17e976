#include "frame/notes.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "rule/suffix.h"

enum { MOST_NUMBERS = sizeof(Legend) / sizeof(int64_t) };

#define ADD(notes, error, key, format, ...) \
    bytes_print(notes, error, "%s%c" format "%c", key, 0, __VA_ARGS__, 0)

static bool add_numbers(Notes *notes, const char *key, const void *int64s, size_t count, Error *error) {
    int64_t numbers[MOST_NUMBERS];
    memcpy(numbers, int64s, count * sizeof *numbers);
    char text[MOST_NUMBERS * sizeof ",-9223372036854775808"], *end = text;
    for (size_t index = 0; index < count; index++) end += sprintf(end, ",%" PRId64, numbers[index]);
    return ADD(notes, error, key, "%s", text + 1);
}

bool notes_parse_numbers(const char *text, void *int64s, size_t count) {
    int64_t numbers[MOST_NUMBERS];
    for (size_t index = 0; text && index < count; index++) {
        char *end;
        errno = 0;
        numbers[index] = strtoll(text, &end, 10);
        text = end != text && !errno && *end == (index + 1 < count ? ',' : '\0') ? end + 1 : NULL;
    }
    if (text) memcpy(int64s, numbers, count * sizeof *numbers);
    return text != NULL;
}

bool notes_start(Notes *notes, Error *error) {
    notes->size = 0;
    return ADD(notes, error, NOTE_SOFTWARE, "%s %s", SOFTWARE_NAME, CELLUA_VERSION);
}

bool notes_add_world(Notes *notes, const World *world, const Framing *framing, Error *error) {
    const WorldSpec *spec = world_spec(world);
    char suffix[SUFFIX_TEXT_SIZE];
    bool suffix_is_exact = suffix_format(&spec->grid, suffix);
    return ADD(notes, error, NOTE_RULE, "%s%s", spec->rule->name, suffix) &&
           (suffix_is_exact || ADD(notes, error, NOTE_EDGES, "%s%s", EDGES_NAMES[spec->grid.edges],
                                   spec->grid.distinct ? " distinct" : "")) &&
           ADD(notes, error, NOTE_GENERATION, "%" PRId64, world_generation(world)) &&
           ADD(notes, error, NOTE_SEED, "%" PRId64, (int64_t)spec->seed) &&
           add_numbers(notes, NOTE_VIEW, &framing->cells, 4, error) &&
           ADD(notes, error, NOTE_CELL, "%.9g", zoom_cell(framing->zoom));
}

bool notes_add_legend(Notes *notes, const Legend *legend, Error *error) {
    return add_numbers(notes, NOTE_LEGEND, legend, sizeof *legend / sizeof(int64_t), error);
}

int64_t legend_check(Extent frame, const Palette *palette) {
    uLong size = crc32(0, (const Bytef *)&frame, sizeof frame);
    return (int64_t)crc32(size, (const Bytef *)palette->colors, (uInt)palette->count * (uInt)sizeof(Color));
}

bool notes_name_cellua(const char *software) {
    return software && strncmp(software, SOFTWARE_NAME " ", sizeof SOFTWARE_NAME) == 0;
}
