// Generations fall into a fixed number of buckets, each of which keeps only its lowest and highest samples.
// When the buckets run out, neighbours merge. So no spike is lost, and adding the kept samples to a new plot
// gives the same plot.
#include "frame/plot.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "frame/chart.h"
#include "frame/chunks.h"
#include "frame/writer/numbering.h"

enum { BUCKETS = 1024, MOST_SAMPLES = 2 * BUCKETS + 2, SAMPLE_TEXT_SIZE = 48 };

typedef struct Bucket {
    bool is_used;
    Sample low, high;
} Bucket;

struct Plot {
    char *path, *title;
    Theme theme;
    Sample first, last;
    int shift; // a bucket spans 2^shift generations
    Bucket buckets[BUCKETS];
};

Plot *plot_create(const char *path, const Theme *theme, const char *title, Error *error) {
    if (strcasecmp(path_extension(path), ".png") != 0) {
        fail(error, "cannot write a plot to %s: the extension must be .png", path);
        return NULL;
    }
    Plot *plot = output_probe(path, error) ? memory_new(1, sizeof *plot, error) : NULL;
    if (!plot) return NULL;
    plot->theme = *theme;
    if ((plot->path = memory_copy_string(path, error)) && (plot->title = memory_copy_string(title, error)))
        return plot;
    plot_destroy(plot);
    return NULL;
}

void plot_destroy(Plot *plot) {
    if (!plot) return;
    memory_free(plot->path);
    memory_free(plot->title);
    memory_free(plot);
}

// Of equal samples the earlier stays.
static void absorb(Bucket *bucket, Bucket later) {
    if (!later.is_used) return;
    if (!bucket->is_used) *bucket = later;
    if (later.low.population < bucket->low.population) bucket->low = later.low;
    if (later.high.population > bucket->high.population) bucket->high = later.high;
}

static void merge_neighbours(Plot *plot) {
    for (size_t index = 0; index < BUCKETS / 2; index++) {
        plot->buckets[index] = plot->buckets[2 * index];
        absorb(&plot->buckets[index], plot->buckets[2 * index + 1]);
    }
    memset(plot->buckets + BUCKETS / 2, 0, sizeof plot->buckets / 2);
    plot->shift++;
}

static void add_sample(Plot *plot, Sample sample) {
    if (!plot->buckets->is_used) plot->first = sample;
    plot->last = sample;
    uint64_t elapsed = (uint64_t)(sample.generation - plot->first.generation);
    while (elapsed >> plot->shift >= BUCKETS) merge_neighbours(plot);
    absorb(&plot->buckets[elapsed >> plot->shift], (Bucket){true, sample, sample});
}

void plot_add(Plot *plot, int64_t generation, Population population) {
    add_sample(plot, (Sample){generation, (double)population});
}

static void keep(Sample *samples, size_t *count, Sample sample) {
    if (!*count || sample.generation > samples[*count - 1].generation) samples[(*count)++] = sample;
}

// There is always one, which for an empty plot is zeros.
static Sample *list_samples(const Plot *plot, size_t *count, Error *error) {
    Sample *samples = memory_new(MOST_SAMPLES, sizeof *samples, error);
    *count = 0;
    if (!samples) return NULL;
    keep(samples, count, plot->first);
    for (const Bucket *bucket = plot->buckets; bucket < plot->buckets + BUCKETS; bucket++) {
        if (!bucket->is_used) continue;
        bool rises = bucket->low.generation < bucket->high.generation;
        keep(samples, count, rises ? bucket->low : bucket->high);
        keep(samples, count, rises ? bucket->high : bucket->low);
    }
    keep(samples, count, plot->last);
    return samples;
}

bool plot_write(const Plot *plot, Error *error) {
    size_t count;
    Sample *samples = list_samples(plot, &count, error);
    Encoder encoder = {.compression = COMPRESSION_SMALL};
    Palette palette;
    Notes notes = {0};
    Bytes data = {0};
    bool written =
        samples &&
        chart_draw(&(Chart){&plot->theme, plot->title, samples, count}, &encoder.canvas, &palette, error) &&
        encoder_encode_canvas(&encoder, &encoder.canvas, palette_depth(&palette), &data, error) &&
        notes_start(&notes, error) &&
        chunks_write_file(output_open(plot->path, error),
                          &(PngHeader){encoder.canvas.size, palette_depth(&palette), &palette, &notes}, &data,
                          error);
    memory_free(data.data);
    memory_free(notes.data);
    encoder_destroy(&encoder);
    memory_free(samples);
    return written;
}

char *plot_checkpoint(const Plot *plot, Error *error) {
    size_t count;
    Sample *samples = list_samples(plot, &count, error);
    char *text = samples ? memory_new(count, SAMPLE_TEXT_SIZE, error) : NULL, *end = text;
    for (size_t index = 0; text && plot->buckets->is_used && index < count; index++)
        end += snprintf(end, SAMPLE_TEXT_SIZE, "%s%" PRId64 " %.17g", index ? " " : "",
                        samples[index].generation, samples[index].population);
    memory_free(samples);
    return text;
}

bool plot_resume(Plot *plot, const char *text, Error *error) {
    while (text[strspn(text, " \t\r\n")]) {
        char *middle, *end;
        int64_t generation = strtoll(text, &middle, 10);
        double population = strtod(middle, &end);
        if (middle == text || end == middle || generation < plot->last.generation ||
            !(population >= 0 && population <= 0x1p128))
            return fail(error, "the checkpoint's record of its plot is damaged");
        add_sample(plot, (Sample){generation, population});
        text = end;
    }
    return true;
}
