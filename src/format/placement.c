#include "format/placement.h"

#include <inttypes.h>

#include "pattern/builder.h"

#define INVERSION_MAX_AREA ((int64_t)1 << 36)

static bool fits_side(int64_t length, int64_t side) {
    return side == GRID_ENDLESS || length <= side;
}

static bool fits(int64_t width, int64_t height, const Grid *grid) {
    return fits_side(width, grid->width) && fits_side(height, grid->height);
}

// Where Golly's 0 is in our coordinates.
static int64_t centre_of(int64_t side) {
    return side == GRID_ENDLESS ? 0 : side / 2;
}

static int64_t centred_start(int64_t length, int64_t side) {
    return side == GRID_ENDLESS ? 0 : side / 2 - length / 2;
}

static bool is_own_grid(const Document *document, const Grid *grid) {
    return !grid_is_plane(grid) && document->grid.width == grid->width &&
           document->grid.height == grid->height;
}

typedef struct Shift {
    int64_t x, y;
} Shift;

// On a grid that the file names, Golly trusts the header, and starts at the corner if that is no use.
static Shift golly_shift(const Document *document, const Grid *grid) {
    int64_t width = document->header_width;
    int64_t height = document->header_height;
    if (width <= 0 || height <= 0 || !fits(width, height, grid)) return (Shift){0, 0};
    return (Shift){centre_of(grid->width) - width / 2, centre_of(grid->height) - height / 2};
}

static Shift choose_shift(const Document *document, const Grid *grid) {
    if (document->anchor == ANCHOR_CORNER) return (Shift){0, 0};
    if (document->anchor == ANCHOR_CENTRE) return (Shift){centre_of(grid->width), centre_of(grid->height)};
    if (is_own_grid(document, grid) && document->format == FORMAT_RLE) return golly_shift(document, grid);
    // A header's margin is no reason to refuse cells that fit.
    Rect frame = document->frame;
    if (document->header_width && !fits(frame.width, frame.height, grid))
        frame = pattern_bounds(document->pattern);
    return (Shift){grid->width == GRID_ENDLESS ? 0 : centred_start(frame.width, grid->width) - frame.x,
                   grid->height == GRID_ENDLESS ? 0 : centred_start(frame.height, grid->height) - frame.y};
}

static bool refuse_size(const Document *document, Rect cells, const Grid *grid, Error *error) {
    char sides[2][UINT128_TEXT_SIZE];
    const char *width =
        grid->width == GRID_ENDLESS ? "endless" : uint128_to_text((Uint128)grid->width, sides[0]);
    const char *height =
        grid->height == GRID_ENDLESS ? "endless" : uint128_to_text((Uint128)grid->height, sides[1]);
    if (fits(cells.width, cells.height, grid))
        fail(error, "the pattern's position, (%" PRId64 ", %" PRId64 "), does not fit the %s x %s grid",
             cells.x, cells.y, width, height);
    else
        fail(error, "the pattern, %" PRId64 " x %" PRId64 " cells, does not fit the %s x %s grid",
             cells.width, cells.height, width, height);
    return document && document_blame(document, (TextPlace){0}, error);
}

// Takes over the reference to `cells`.
static Pattern *confine(const Document *document, Pattern *cells, const Grid *grid, Error *error) {
    Rect bounds = pattern_bounds(cells);
    if (rect_is_empty(bounds) || rect_contains(grid_rect(grid), bounds)) return cells;
    Pattern *inside = NULL;
    if (is_own_grid(document, grid) && document->anchor != ANCHOR_CORNER)
        inside = pattern_crop(cells, grid_rect(grid), error);
    else
        refuse_size(document, bounds, grid, error);
    char count[UINT128_TEXT_SIZE];
    if (inside)
        warning("%s: the pattern overflows its own grid; live cells clipped: %s",
                document->name ? document->name : "pattern",
                uint128_to_text(pattern_population(cells) - pattern_population(inside), count));
    pattern_release(cells);
    return inside;
}

static bool add_inverted(PatternBuilder *builder, const Pattern *cells, const Grid *grid, Block *tile,
                         Error *error) {
    for (int64_t y = 0; y < grid->height; y += tile->height) {
        for (int64_t x = 0; x < grid->width; x += tile->width) {
            pattern_read(cells, (Viewport){x, y, 1}, tile);
            for (size_t i = 0; i < tile->stride * (size_t)tile->height; i++) tile->words[i] = ~tile->words[i];
            Block part = *tile;
            part.width = min64(tile->width, grid->width - x);
            part.height = min64(tile->height, grid->height - y);
            if (!builder_add_block(builder, &part, x, y, error)) return false;
        }
    }
    return true;
}

// Takes over the reference to `cells`, which have two states.
static Pattern *invert(Pattern *cells, const Grid *grid, Error *error) {
    enum { TILE_SIDE = 256 };
    Block tile = {0};
    PatternBuilder *builder = NULL;
    bool is_added = (grid->width * grid->height <= INVERSION_MAX_AREA ||
                     fail(error, "the grid is too large for a B0 rule: the limit is 2^36 cells")) &&
                    block_create(&tile, TILE_SIDE, TILE_SIDE, 1, error) &&
                    (builder = builder_create(error)) && add_inverted(builder, cells, grid, &tile, error);
    block_destroy(&tile);
    pattern_release(cells);
    if (is_added) return builder_finish(builder, error);
    builder_destroy(builder);
    return NULL;
}

// Turns true states into what differs from the background, or back. Takes over the reference to `cells`.
// Where a side is endless, worlds hold the differences too.
static Pattern *swap_background(const Document *document, Pattern *cells, const Grid *grid, Error *error) {
    if (!grid_is_bounded(grid) || !document->rule || pattern_highest_state(cells) > 1) return cells;
    Rule *rule = NULL;
    if (!document_try_rule(document, &rule, error)) {
        pattern_release(cells);
        return NULL;
    }
    // Golly has no ECA rules, so their files hold the true states.
    bool is_alive = rule && !rule->is_one_dimensional && rule_background_at(rule, document->generation);
    rule_release(rule);
    return is_alive ? invert(cells, grid, error) : cells;
}

static Pattern *place(const Document *document, const Grid *grid, Shift shift, bool as_differences,
                      Error *error) {
    Pattern *cells = pattern_translate(document->pattern, shift.x, shift.y, error);
    if (!cells) document_blame(document, (TextPlace){0}, error);
    if (cells) cells = confine(document, cells, grid, error);
    if (cells && document->is_against_background != as_differences)
        cells = swap_background(document, cells, grid, error);
    return cells;
}

Document *placement_settle(const Document *document, Error *error) {
    const Grid *grid = &document->grid;
    Pattern *cells = place(document, grid, choose_shift(document, grid), false, error);
    Document *settled =
        document_derive(document, cells, grid_is_plane(grid) ? document->anchor : ANCHOR_CORNER, error);
    if (settled && grid_is_plane(grid)) settled->frame = document->frame;
    return settled;
}

Document *placement_for_golly(const Document *document, Error *error) {
    const Grid *grid = &document->grid;
    if (grid_is_plane(grid)) return placement_settle(document, error);
    Pattern *cells = place(document, grid, choose_shift(document, grid), true, error);
    Pattern *centred =
        cells ? pattern_translate(cells, -centre_of(grid->width), -centre_of(grid->height), error) : NULL;
    pattern_release(cells);
    return document_derive(document, centred, ANCHOR_CENTRE, error);
}

static bool check_states(const Document *document, const Rule *rule, Error *error) {
    int highest = pattern_highest_state(document->pattern);
    if (highest < rule->states) return true;
    fail(error, "the pattern has state %d, but the rule %s has only states 0 to %d", highest, rule->name,
         rule->states - 1);
    return document_blame(document, document->highest_state_place, error);
}

bool placement_put(World *world, const Document *document, bool is_fitted, Error *error) {
    const WorldSpec *spec = world_spec(world);
    Rect frame = document->frame;
    if (!check_states(document, spec->rule, error)) return false;
    bool is_matrix = document->anchor == ANCHOR_NONE && document->format != FORMAT_RLE &&
                     !is_own_grid(document, &spec->grid);
    if (is_matrix && !rect_is_empty(frame) && !fits(frame.width, frame.height, &spec->grid))
        return refuse_size(document, frame, &spec->grid, error);
    Shift shift = is_fitted ? (Shift){-frame.x, -frame.y} : choose_shift(document, &spec->grid);
    Pattern *cells = place(document, &spec->grid, shift, false, error);
    bool is_put = cells && world_put(world, cells, error);
    pattern_release(cells);
    return is_put;
}

bool placement_put_soup(World *world, const Soup *soup, Error *error) {
    const Grid *grid = &world_spec(world)->grid;
    if (!fits(soup->width, soup->height, grid))
        return refuse_size(NULL, (Rect){0, 0, soup->width, soup->height}, grid, error);
    return world_put_soup(world, soup, centred_start(soup->width, grid->width),
                          centred_start(soup->height, grid->height), error);
}

Document *placement_capture(World *world, Error *error) {
    Document *document = document_create(world_snapshot(world, error), ANCHOR_CORNER, error);
    if (!document) return NULL;
    document->grid = world_spec(world)->grid;
    document->generation = world_generation(world);
    if (document_set_known_rule(document, world_spec(world)->rule, error)) return document;
    document_destroy(document);
    return NULL;
}
