#include "kernel/walk.h"

#include "base/memory.h"
#include "kernel/draw.h"
#include "kernel/walk_table.h"

// Cells are unpacked to bytes a piece at a time. Its rows have a fixed pitch, so a tap is a fixed distance.
enum { PIECE_WIDTH = 256, PIECE_ROWS = 64 };

typedef struct Asking {
    Shape shape;
    int32_t distance; // of the one tap, for SHAPE_BY_STATE
} Asking;

struct Walk {
    WalkTable table;
    Asking *askings; // by question
    int64_t margin, pitch;
    uint64_t seed;
};

Walk *walk_create(const Rule *rule, const Probe *probes, uint64_t seed, Error *error) {
    Walk *walk = memory_new(1, sizeof *walk, error);
    if (!walk) return NULL;
    walk->table = (WalkTable){.rule = rule, .probes = probes};
    walk->margin = 64 * ceil_div(rule->range, 64);
    walk->pitch = PIECE_WIDTH + 2 * walk->margin;
    walk->seed = seed;
    walk->askings = memory_new(walk_draw_question(&walk->table) + 1, sizeof(Asking), error);
    if (!walk->askings || !walk_table_build(&walk->table, error)) {
        walk_destroy(walk);
        return NULL;
    }
    for (size_t question = 0; question <= walk_draw_question(&walk->table); question++) {
        Asking *asking = &walk->askings[question];
        asking->shape = walk_shape(&walk->table, question);
        if (asking->shape == SHAPE_BY_STATE)
            asking->distance = (int32_t)(probes[question].taps->dy * walk->pitch + probes[question].taps->dx);
    }
    return walk;
}

void walk_destroy(Walk *walk) {
    if (!walk) return;
    memory_free(walk->table.entries);
    memory_free(walk->askings);
    memory_free(walk);
}

bool walk_has_met_chance(const Walk *walk) {
    return walk->table.has_draws;
}

size_t walk_room_size(const Walk *walk) {
    return (size_t)(walk->pitch * (PIECE_ROWS + 2 * walk->table.rule->range));
}

typedef struct Cell {
    Walk *walk;
    const uint8_t *state;
    Place place;
} Cell;

static int64_t index_by_answer(const Cell *cell, size_t question) {
    const Probe *probe = &cell->walk->table.probes[question];
    bool mirrors = probe->kind == QUESTION_TRIANGULAR_SUM && ((cell->place.x ^ cell->place.y) & 1);
    int64_t pitch = mirrors ? -cell->walk->pitch : cell->walk->pitch, answer = probe->constant;
    for (size_t index = 0; index < probe->tap_count; index++) {
        const Tap *tap = &probe->taps[index];
        answer += (int64_t)tap->weight * probe->worth[cell->state[tap->dy * pitch + tap->dx]];
    }
    return answer - probe->lowest;
}

static int64_t index_for(const void *context, size_t question) {
    const Cell *cell = context;
    const Asking *asking = &cell->walk->askings[question];
    return asking->shape == SHAPE_BY_STATE ? cell->state[asking->distance] : index_by_answer(cell, question);
}

static uint32_t follow_draw(const Cell *cell, const uint32_t *pairs) {
    uint32_t draw =
        draw_at(draw_row_key(cell->walk->seed, cell->place.generation, cell->place.y), cell->place.x);
    while (draw > pairs[0]) pairs += 2;
    return pairs[1];
}

// The next state, or ENTRY_UNKNOWN.
static inline uint32_t follow(const Cell *cell) {
    const uint32_t *entries = cell->walk->table.entries;
    const Asking *askings = cell->walk->askings;
    uint32_t entry = entries[0];
    while (entry >= FIRST_NODE) {
        const uint32_t *node = entries + entry;
        Asking asking = askings[node[0]];
        if (asking.shape == SHAPE_BY_STATE)
            entry = node[1 + cell->state[asking.distance]];
        else if (asking.shape == SHAPE_BY_ANSWER)
            entry = node[1 + index_by_answer(cell, node[0])];
        else
            entry = follow_draw(cell, node + 1);
    }
    return entry;
}

static bool step_row(Cell cell, uint8_t *next, int64_t count, Error *error) {
    for (int64_t x = 0; x < count; x++, cell.state++, cell.place.x++) {
        uint32_t state;
        while ((state = follow(&cell)) == ENTRY_UNKNOWN)
            if (!walk_table_learn(&cell.walk->table, &(Surroundings){index_for, &cell}, error)) return false;
        next[x] = (uint8_t)state;
    }
    return true;
}

static void invert(uint8_t *states, int64_t count) {
    for (int64_t x = 0; x < count; x++) states[x] ^= 1;
}

// `piece.x` is a multiple of 64.
static bool step_piece(Walk *walk, const WalkPatch *work, Rect piece, uint8_t *room, Error *error) {
    const Patch *patch = work->patch;
    int64_t range = walk->table.rule->range, skipped = max64(0, work->left - piece.x);
    int planes = planes_for_states(walk->table.rule->states);
    Block from = {(uint64_t *)patch->from + (piece.x - walk->margin) / 64,
                  walk->margin + piece.width + range,
                  patch->rows,
                  planes,
                  patch->stride,
                  patch->plane_stride};
    for (int64_t y = -range; y < piece.height + range; y++) {
        block_unpack_row(&from, piece.y + y, room + (y + range) * walk->pitch);
        if (work->inverts_input) invert(room + (y + range) * walk->pitch, from.width);
    }

    Block to = {patch->to + piece.x / 64, piece.width, patch->rows, planes, patch->stride,
                patch->plane_stride};
    uint8_t next[PIECE_WIDTH] = {0};
    for (int64_t y = 0; y < piece.height; y++) {
        Cell first = {
            walk,
            room + (y + range) * walk->pitch + walk->margin + skipped,
            {patch->place.x + piece.x + skipped, patch->place.y + piece.y + y, patch->place.generation}};
        if (!step_row(first, next + skipped, piece.width - skipped, error)) return false;
        if (work->inverts_output) invert(next, piece.width);
        block_pack_row(&to, piece.y + y, next);
    }
    return true;
}

bool walk_step(Walk *walk, const WalkPatch *work, void *room, Error *error) {
    Rect all = {0, 0, work->patch->width, work->patch->rows};
    for (int64_t y = 0; y < all.height; y += PIECE_ROWS)
        for (int64_t x = 0; x < all.width; x += PIECE_WIDTH)
            if (!step_piece(walk, work, rect_intersection(all, (Rect){x, y, PIECE_WIDTH, PIECE_ROWS}), room,
                            error))
                return false;
    return true;
}
