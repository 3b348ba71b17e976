#include "frame/image.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "frame/decoder.h"
#include "frame/layout.h"
#include "frame/notes.h"
#include "pattern/builder.h"

// Gathers rows of states, from the top down, into a pattern. Zeroed, it can be destroyed.
typedef struct Gatherer {
    PatternBuilder *builder;
    Block packed;
    uint8_t *row; // for the caller to fill
} Gatherer;

static bool gatherer_start(Gatherer *gatherer, int64_t width, int states, Error *error) {
    return block_create(&gatherer->packed, width, 1, planes_for_states(states), error) &&
           (gatherer->row = memory_new((size_t)width, 1, error)) &&
           (gatherer->builder = builder_create(error));
}

static bool gatherer_add(Gatherer *gatherer, int64_t x, int64_t y, Error *error) {
    block_pack_row(&gatherer->packed, 0, gatherer->row);
    return builder_add_block(gatherer->builder, &gatherer->packed, x, y, error);
}

static Document *gatherer_finish(Gatherer *gatherer, Anchor anchor, Rect frame, Error *error) {
    Document *document = document_create(builder_finish(gatherer->builder, error), anchor, error);
    gatherer->builder = NULL;
    if (document) document->frame = frame;
    return document;
}

static void gatherer_destroy(Gatherer *gatherer) {
    builder_destroy(gatherer->builder);
    block_destroy(&gatherer->packed);
    memory_free(gatherer->row);
}

typedef struct Threshold {
    Gatherer tones[2]; // dark, light
    int64_t counts[2], width;
} Threshold;

static bool threshold_row(void *context, int64_t y, const uint8_t *pixels, Error *error) {
    Threshold *threshold = context;
    for (int tone = 0; tone < 2; tone++) {
        uint8_t *row = threshold->tones[tone].row;
        for (int64_t x = 0; x < threshold->width; x++) {
            row[x] = pixels[2 * x + 1] >= 128 && pixels[2 * x] / 128 == tone;
            threshold->counts[tone] += row[x];
        }
        if (!gatherer_add(&threshold->tones[tone], 0, y, error)) return false;
    }
    return true;
}

static Document *read_any_image(Decoder *decoder, Error *error) {
    Extent size = decoder->size;
    Threshold threshold = {.width = size.width};
    Document *document = NULL;
    if (gatherer_start(&threshold.tones[0], size.width, 2, error) &&
        gatherer_start(&threshold.tones[1], size.width, 2, error) &&
        decoder_read(decoder, PIXELS_GREY_ALPHA, threshold_row, &threshold)) {
        int64_t dark = threshold.counts[0], light = threshold.counts[1];
        bool is_cut_out = dark + light < size.width * size.height && (!dark || !light); // one tone on nothing
        bool light_lives = is_cut_out ? light > 0 : dark > 2 * light;
        document = gatherer_finish(&threshold.tones[light_lives], ANCHOR_NONE,
                                   (Rect){0, 0, size.width, size.height}, error);
    }
    gatherer_destroy(&threshold.tones[0]);
    gatherer_destroy(&threshold.tones[1]);
    return document;
}

// Takes a pixel from the middle of each cell, or of the part of it that is in the box.
typedef struct Sampler {
    Legend legend;
    Framing framing;
    int64_t next_row;
    Gatherer cells;
} Sampler;

// Along one axis of the box. -1 if the cell is outside it.
static int64_t sample_at(double start, double length, int64_t box_length, bool is_hexagonal) {
    int64_t first = (int64_t)floor(start), last = first + (int64_t)length - 1,
            middle = first + (last - first) / 2;
    if (is_hexagonal) first = last = middle; // its corners are other cells'
    return last < 0 || first >= box_length ? -1 : min64(max64(middle, 0), box_length - 1);
}

static void sample_cells(Sampler *sampler, int64_t y, const uint8_t *pixels) {
    const Legend *legend = &sampler->legend;
    Zoom zoom = sampler->framing.zoom;
    double left = framing_row_left(&sampler->framing, sampler->next_row);
    for (int64_t cell = 0; cell < sampler->framing.cells.width; cell++) {
        int64_t x =
            sample_at(left + (double)cell * zoom.unit, zoom.unit, legend->box.width, zoom.is_hexagonal);
        bool is_seen = x >= 0 && !rect_contains(legend->covered, (Rect){legend->box.x + x, y, 1, 1});
        uint8_t index = is_seen ? pixels[legend->box.x + x] : 0;
        sampler->cells.row[cell] = index < legend->states ? index : 0;
    }
}

static bool sample_row(void *context, int64_t y, const uint8_t *pixels, Error *error) {
    Sampler *sampler = context;
    const Framing *framing = &sampler->framing;
    Rect box = sampler->legend.box;
    double pitch = zoom_pitch(framing->zoom);
    for (; sampler->next_row < framing->cells.height; sampler->next_row++) {
        int64_t at = sample_at(framing->top + (double)sampler->next_row * pitch, pitch, box.height,
                               framing->zoom.is_hexagonal);
        if (at < 0) continue;
        if (box.y + at > y) break;
        sample_cells(sampler, y, pixels);
        if (!gatherer_add(&sampler->cells, framing->cells.x, framing->cells.y + sampler->next_row, error))
            return false;
    }
    return true;
}

static bool is_within(int64_t value, int64_t least, int64_t most) {
    return value >= least && value <= most;
}

static bool is_among_pixels(Rect rect, Extent size) {
    return is_within(rect.x, 0, size.width) && is_within(rect.width, 0, size.width - rect.x) &&
           is_within(rect.y, 0, size.height) && is_within(rect.height, 0, size.height - rect.y);
}

// False unless the notes are whole, make sense, and still describe these pixels.
static bool read_legend(const Decoder *decoder, Sampler *sampler) {
    Legend *legend = &sampler->legend;
    Rect view;
    int64_t cell, reach = 2 * (decoder->size.width + decoder->size.height) + FRAME_MAX_SIDE;
    if (!notes_parse_numbers(decoder_note(decoder, NOTE_LEGEND), legend, sizeof *legend / sizeof(int64_t)) ||
        !notes_parse_numbers(decoder_note(decoder, NOTE_VIEW), &view, 4) ||
        !notes_parse_numbers(decoder_note(decoder, NOTE_CELL), &cell, 1))
        return false;
    sampler->framing =
        (Framing){view, {1, (double)cell, legend->is_hexagonal}, (double)legend->left, (double)legend->top};
    Palette palette = decoder->palette;
    if (palette.count && !palette.colors[palette.count - 1].alpha &&
        legend->check != legend_check(decoder->size, &palette))
        palette.count--; // an APNG's mask
    return palette.count && legend->check == legend_check(decoder->size, &palette) &&
           is_within(cell, 1, FRAME_MAX_SIDE) && is_within(legend->states, 2, MAX_STATES) &&
           is_among_pixels(legend->box, decoder->size) && is_among_pixels(legend->covered, decoder->size) &&
           is_within(legend->left, -reach, reach) && is_within(legend->top, -reach, reach) &&
           is_within(view.width, 0, reach) && is_within(view.height, 0, reach) &&
           is_within(view.x, -COORDINATE_LIMIT, COORDINATE_LIMIT + 1 - view.width) &&
           is_within(view.y, -COORDINATE_LIMIT, COORDINATE_LIMIT + 1 - view.height);
}

static bool read_edges(const char *text, Grid *grid, Error *error) {
    size_t length = strcspn(text, " ");
    for (int edges = 0; EDGES_NAMES[edges]; edges++)
        if (strlen(EDGES_NAMES[edges]) == length && strncmp(text, EDGES_NAMES[edges], length) == 0)
            grid->edges = (Edges)edges;
    grid->distinct = text[length] != '\0';
    return grid_check(grid, error);
}

static bool describe(Document *document, const Decoder *decoder, Error *error) {
    const char *rule = decoder_note(decoder, NOTE_RULE), *edges = decoder_note(decoder, NOTE_EDGES);
    if (!rule || !notes_parse_numbers(decoder_note(decoder, NOTE_GENERATION), &document->generation, 1) ||
        document->generation < 0)
        return fail(error, "the frame has lost its rule or generation");
    return document_set_rule(document, rule, strlen(rule), error) &&
           (!edges || read_edges(edges, &document->grid, error));
}

static Document *read_frame(Decoder *decoder, Sampler *sampler, Error *error) {
    Rect view = sampler->framing.cells;
    Document *document = NULL;
    if (gatherer_start(&sampler->cells, view.width, (int)sampler->legend.states, error) &&
        decoder_read(decoder, PIXELS_INDICES, sample_row, sampler))
        document = gatherer_finish(&sampler->cells, ANCHOR_CORNER, view, error);
    gatherer_destroy(&sampler->cells);
    if (!rect_is_empty(sampler->legend.covered))
        warning("the frame's caption hides some cells, which are read as dead");
    if (!document || describe(document, decoder, error)) return document;
    document_destroy(document);
    return NULL;
}

Document *image_read(const unsigned char *bytes, size_t size, Error *error) {
    FILE *file = fmemopen((void *)bytes, size, "rb");
    if (!file) {
        fail_with_errno(error, "cannot read the image");
        return NULL;
    }
    Decoder decoder;
    Sampler sampler = {0};
    Document *document = NULL;
    if (decoder_open(&decoder, file, error))
        document = read_legend(&decoder, &sampler) ? read_frame(&decoder, &sampler, error)
                                                   : read_any_image(&decoder, error);
    decoder_close(&decoder);
    (void)fclose(file);
    return document;
}

bool image_is_frame(const char *path, bool *is_frame, Error *error) {
    struct stat status;
    FILE *file = lstat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    *is_frame = false;
    if (!file) return true;
    Decoder decoder;
    bool is_png = decoder_open(&decoder, file, error);
    *is_frame = is_png && notes_name_cellua(decoder_note(&decoder, NOTE_SOFTWARE));
    decoder_close(&decoder);
    (void)fclose(file);
    return is_png || error->kind != ERROR_MEMORY;
}
