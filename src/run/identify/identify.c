#include "run/identify/identify.h"

#include "run/compare.h"
#include "run/fate/cells.h"
#include "run/identify/echo.h"
#include "run/identify/inquiry.h"
#include "run/identify/naming.h"
#include "run/identify/rule_range.h"
#include "run/settled.h"

const char *const KIND_NAMES[] = {"undecided", "extinct", "still life", "oscillator", "spaceship",
                                  "gun",       "settles", "grows",      NULL};

static bool count_at_since(Identity *identity, World *origin, Rect area, Error *error) {
    World *then = clone_at(origin, identity->recurrence.since, error);
    Pattern *cells = then ? cells_within(then, area, error) : NULL;
    identity->has_since = cells != NULL;
    if (cells) identity->population = pattern_population(cells);
    pattern_release(cells);
    world_destroy(then);
    return identity->has_since;
}

// For cells that recur, or are gone, from `since` on.
static Kind kind_of(const Identity *identity, bool is_whole_from_start) {
    const Recurrence *recurrence = &identity->recurrence;
    if (!is_whole_from_start) return KIND_SETTLES;
    if (recurrence->dx || recurrence->dy) return KIND_SPACESHIP;
    return recurrence->period > 1 ? KIND_OSCILLATOR : KIND_STILL_LIFE;
}

static void become_extinct(Identity *identity) {
    identity->kind = KIND_EXTINCT;
    identity->recurrence = (Recurrence){.since = identity->recurrence.since};
}

static bool describe_recurrence(Identity *identity, World *origin, const Inquiry *inquiry, Error *error) {
    const Survey *survey = settled_survey(inquiry->settled);
    Recurrence recurrence = inquiry->recurrence;
    Census census;
    if (!world_census(inquiry->world, &census, error)) return false;
    // Watching may have stridden past the end. An empty world is one of no convoys.
    bool is_extinct = census.population == 0 && recurrence.period == 1;
    if (is_extinct && !survey_since(&(Survey){.stage = inquiry->world}, origin, &recurrence.since, error))
        return false;
    identity->recurrence = recurrence;
    if (!count_at_since(identity, origin, RECT_EVERYTHING, error)) return false;
    identity->kind = kind_of(identity, survey->count <= 1 && recurrence.since == world_generation(origin));
    if (is_extinct) become_extinct(identity);
    if (recurrence.dx || recurrence.dy) naming_speed(recurrence, identity->speed);

    // Convoys may brush past each other until they are surveyed. After that, no new neighbourhood comes up.
    int64_t end = survey->count > 1 ? world_generation(survey->stage) + survey_longest_period(survey)
                                    : recurrence.since + recurrence.period;
    bool is_object = identity->kind != KIND_SETTLES && identity->kind != KIND_EXTINCT;
    return rule_range_find(origin, end, identity->min_rule, identity->max_rule, error) &&
           (!is_object || naming_apgcode(origin, recurrence, &identity->apgcode, error));
}

// A gun has begun when, for a whole period, all of its cells come back. With a stray ship they never do.
static bool describe_gun(Identity *identity, World *origin, const Inquiry *inquiry, Error *error) {
    const Growth *growth = &inquiry->growth;
    Echo echo = {RECT_EVERYTHING, growth->gun_period, .allows_more = true};
    int64_t end = growth->generation + growth->period, since;
    identity->kind = KIND_GUN;
    identity->recurrence.period = echo.delay;
    World *proved = clone_at(inquiry->world, growth->generation, error);
    bool ok = proved && echo_since(proved, echo, growth->generation + 1, 1, &since, error) &&
              rule_range_find(origin, end, identity->min_rule, identity->max_rule, error);
    world_destroy(proved);
    if (!ok || since > growth->generation) return ok;
    return echo_since(origin, echo, end, echo.delay, &identity->recurrence.since, error) &&
           count_at_since(identity, origin, RECT_EVERYTHING, error);
}

static bool describe_whole(Identity *identity, World *origin, const Inquiry *inquiry, Error *error) {
    if (inquiry->recurrence.period) return describe_recurrence(identity, origin, inquiry, error);
    if (inquiry->growth.gun_period) return describe_gun(identity, origin, inquiry, error);
    if (inquiry->growth.period || inquiry->is_swelling) identity->kind = KIND_GROWS;
    identity->is_growth_proved = inquiry->growth.period != 0;
    return true;
}

// From this generation on nothing new comes into an area, and it repeats after this period.
typedef struct Calm {
    Int128 generation;
    int64_t period;
} Calm;

static void wait_for(Calm *calm, Rect area, Course course, int64_t course_start) {
    Span span = course_contact(course, (Course){area, MOTION_STILL}, 0);
    Int128 gone = (Int128)course_start + span.last + 1;
    if (span.last >= 0 && gone > calm->generation) calm->generation = gone;
}

static Calm find_calm(const Inquiry *inquiry, Rect area) {
    const Growth *growth = &inquiry->growth;
    if (growth->period) {
        Calm calm = {growth->generation, growth->period};
        for (size_t i = 0; i < growth->front_count; i++)
            wait_for(&calm, area, growth->fronts[i], growth->generation);
        return calm;
    }
    Calm calm = {world_generation(inquiry->world), inquiry->recurrence.period};
    if (!calm.period) return calm;
    const Survey *survey = settled_survey(inquiry->settled);
    for (size_t i = 0; i < survey->count; i++) {
        const Convoy *convoy = &survey->convoys[i];
        for (size_t j = 0; j < convoy->box_count && !motion_is_still(convoy->motion); j++)
            wait_for(&calm, area, (Course){convoy->boxes[j], convoy->motion},
                     world_generation(survey->stage));
    }
    return calm;
}

static bool is_always_empty(World *world, Echo echo, bool *is_empty, Error *error) {
    *is_empty = true;
    for (int64_t time = 0; *is_empty && time < echo.delay; time++) {
        Pattern *cells = cells_within(world, echo.area, error);
        if (!cells) return false;
        *is_empty = pattern_population(cells) == 0;
        pattern_release(cells);
        if (!advance_by(world, 1, error)) return false;
    }
    return true;
}

static bool describe_area(Identity *identity, World *origin, const Inquiry *inquiry, const IdentifySpec *spec,
                          Error *error) {
    Rect area = rect_intersection(*spec->within, RECT_EVERYTHING);
    Calm calm = find_calm(inquiry, area);
    int64_t start = world_generation(origin), since;
    // A proof of growth has run ahead already, so its fronts get as long again to leave.
    Int128 latest = (Int128)start + spec->limit + max64(inquiry->growth.generation - start, 0);
    if (!calm.period || calm.generation > latest || calm.generation > INT64_MAX / 2) return true;

    Echo echo = {area, calm.period, false};
    World *later = clone_at(inquiry->world, (int64_t)calm.generation, error);
    bool is_empty;
    bool ok = later && echo_shorten(later, &echo, error) && is_always_empty(later, echo, &is_empty, error) &&
              echo_since(origin, echo, (int64_t)calm.generation, INT64_MAX, &since, error);
    world_destroy(later);
    if (!ok || since - start > spec->limit) return ok;
    identity->recurrence = (Recurrence){.period = echo.delay, .since = since};
    identity->kind = kind_of(identity, since == start);
    if (is_empty) become_extinct(identity);
    return count_at_since(identity, origin, area, error);
}

static bool refuse_chance(const World *world, Error *error) {
    return !world_has_chance(world) || fail(error, "cannot identify a pattern under a rule with chance");
}

bool identify(World *world, const IdentifySpec *spec, Identity *identity, Error *error) {
    *identity = (Identity){0};
    Inquiry inquiry = {0};
    bool ok = refuse_chance(world, error) && inquiry_hold(&inquiry, world, spec->limit, error) &&
              refuse_chance(inquiry.world, error) &&
              (spec->within ? describe_area(identity, world, &inquiry, spec, error)
                            : describe_whole(identity, world, &inquiry, error));
    inquiry_destroy(&inquiry);
    return ok;
}
