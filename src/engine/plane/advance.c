// Runs the rounds that plane.h describes.
#include "base/memory.h"
#include "base/pool.h"
#include "engine/plane/plane.h"

enum {
    WORK_PER_THREAD = 1 << 21, // in a round; with less, threads would spend their time meeting
    SHORT_ADVANCE = 128,       // generations
};

static bool wake(Plane *plane, VisitList *list, Tile *tile, AroundSet places, Error *error) {
    if (list->count + AROUND > list->capacity &&
        !RESERVE(list->visits, list->capacity, list->count + AROUND, error))
        return false;
    for (; places; places &= places - 1) {
        int place = __builtin_ctz(places);
        Tile *woken = tile->around[place];
        if (woken == plane->tiles.vacant)
            woken = tiles_add(&plane->tiles, tile->column + place % 3 - 1, tile->row + place / 3 - 1, error);
        if (!woken) return false;
        list->visits[list->count].tile = woken;
        list->count += woken->woken_in != plane->round;
        woken->woken_in = plane->round;
    }
    return true;
}

static bool wake_all(Plane *plane, Error *error) {
    plane->round++;
    plane->waking.count = 0;
    for (size_t index = 0, count = plane->tiles.count; index < count; index++) {
        Tile *tile = plane->tiles.all[index];
        plane_count_tile(plane, tile);
        if (!wake(plane, &plane->waking, tile,
                  tile_shape_watchers(&plane->shape, tile->bounds) | 1U << AROUND_SELF, error))
            return false;
    }
    return true;
}

typedef struct Round {
    Plane *plane;
    int generations, parts;
    bool has_failed; // only a kernel that learns can fail, and it has one part
    Error *error;
} Round;

static void visit_part(void *context, int part) {
    Round *round = context;
    const Plane *plane = round->plane;
    size_t first = plane->waking.count * (size_t)part / (size_t)round->parts,
           end = plane->waking.count * (size_t)(part + 1) / (size_t)round->parts;
    if (first < end && !visitor_visit(plane->visitors[part], plane->waking.visits + first, end - first,
                                      plane->engine.generation, round->generations, round->error))
        round->has_failed = true;
}

static double work_of(const Plane *plane, size_t visits, int generations) {
    int64_t side = plane->shape.side + 2 * plane->shape.margin;
    return (double)visits * (double)(side * side * (generations + 2)) *
           kernel_traits(plane->engine.kernel)->cost;
}

static bool visit_all(Plane *plane, int generations, Error *error) {
    Round round = {plane, generations, 1, false, error};
    double worthwhile = work_of(plane, plane->waking.count, generations) / WORK_PER_THREAD;
    if (worthwhile >= 2 && !kernel_traits(plane->engine.kernel)->learns)
        round.parts = (int)min64(min64((int64_t)worthwhile, (int64_t)plane->waking.count), pool_threads());
    for (; plane->visitor_count < (size_t)round.parts; plane->visitor_count++) {
        if (!memory_reserve(&plane->visitors, &plane->visitor_capacity, (size_t)round.parts,
                            sizeof(Visitor *), error))
            return false;
        plane->visitors[plane->visitor_count] = visitor_create(plane->engine.kernel, &plane->tiles, error);
        if (!plane->visitors[plane->visitor_count]) return false;
    }
    pool_run(round.parts, visit_part, &round);
    return !round.has_failed;
}

static bool check_limit(const Plane *plane, const Tile *tile, Error *error) {
    Rect rect = tiles_rect(&plane->tiles, tile);
    int64_t safe = COORDINATE_LIMIT - rect.width;
    if (rect.x > -safe && rect.x < safe && rect.y > -safe && rect.y < safe) return true;
    Block next = tiles_block(&plane->tiles, tile->next);
    Rect live = block_bounds(&next);
    return rect_is_empty(live) ||
           (coordinates_check(rect.x + live.x, rect.y + live.y, error) &&
            coordinates_check(rect.x + live.x + live.width - 1, rect.y + live.y + live.height - 1, error));
}

// All that can fail in a round comes here, before any cell changes.
static bool list_next_round(Plane *plane, Error *error) {
    plane->round++;
    plane->next_waking.count = 0;
    for (size_t index = 0; index < plane->waking.count; index++) {
        const Visit *visit = &plane->waking.visits[index];
        if (visit->sees_change && !(check_limit(plane, visit->tile, error) &&
                                    wake(plane, &plane->next_waking, visit->tile, visit->sees_change, error)))
            return false;
    }
    return true;
}

static void commit_round(Plane *plane) {
    VisitList visited = plane->waking;
    for (size_t index = 0; index < visited.count; index++) {
        Tile *tile = visited.visits[index].tile;
        if (visited.visits[index].sees_change) {
            uint64_t *cells = tile->next;
            tile->next = tile->cells;
            tile->cells = cells;
            tile_forget_measures(tile);
        } else if (!visited.visits[index].is_live && tile->woken_in != plane->round) {
            tiles_remove(&plane->tiles, tile);
        }
    }
    plane->waking = plane->next_waking;
    plane->next_waking = visited;
}

static bool run_round(Plane *plane, int generations, Error *error) {
    const KernelTraits *traits = kernel_traits(plane->engine.kernel);
    bool is_listed = plane->round_length == generations;
    plane->round_length = 0;
    if (!(is_listed || wake_all(plane, error)) || !visit_all(plane, generations, error) ||
        !list_next_round(plane, error))
        return false;
    commit_round(plane);
    plane->engine.generation += generations;
    if (!traits->has_chance && !(traits->alternates && generations % 2)) plane->round_length = generations;
    return true;
}

// Rounds of one length keep tiles asleep, also from one short advance to the next.
static int round_length_for(const Plane *plane, int64_t generations) {
    int most = plane->shape.generations;
    for (int length = most; generations < SHORT_ADVANCE && 2 * length >= most; length--)
        if (generations % length == 0) return length;
    return most;
}

bool plane_advance(Engine *engine, int64_t end, const Poll *poll, Error *error) {
    Plane *plane = (Plane *)engine;
    int length = round_length_for(plane, end - engine->generation);
    double work = 0;
    while (engine->generation < end) {
        if (work > WORK_BETWEEN_POLLS) {
            if (poll_should_stop(poll)) break;
            work = 0;
        }
        int64_t left = end - engine->generation;
        if (plane->tiles.count == 0) {
            engine->generation = end;
        } else if (plane->round_length == length && plane->waking.count == 0 && left >= length) {
            engine->generation += left - left % length;
        } else {
            if (!run_round(plane, (int)min64(left, length), error)) return false;
            work += work_of(plane, plane->next_waking.count, length); // the list just visited
        }
    }
    return true;
}
