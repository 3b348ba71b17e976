#include "engine/engine.h"

static bool write_live(void *engine, const Block *cells, int64_t x, int64_t y, Error *error) {
    return ((Engine *)engine)->methods->write(engine, cells, x, y, PASTE_LIVE, error);
}

bool engine_load_by_blocks(Engine *engine, const Pattern *pattern, Error *error) {
    return pattern_each_block(pattern, write_live, engine, error);
}

bool engine_copy(Engine *to, Engine *from, Error *error) {
    Pattern *cells = from->methods->snapshot(from, error);
    bool ok = cells && to->methods->load(to, cells, error);
    pattern_release(cells);
    to->generation = from->generation;
    return ok;
}

void engine_destroy(Engine *engine) {
    if (engine) engine->methods->destroy(engine);
}
