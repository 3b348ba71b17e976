// Writes RLE as Golly does: short lines, no run split, no dead cells at the end of a row.
#include <string.h>

#include "format/formats.h"
#include "format/rle.h"
#include "pattern/runs.h"

enum { LINE_WIDTH = 70 };

typedef struct RunWriter {
    Writer *writer;
    bool has_many_states;
    int column;
} RunWriter;

// `prefix` is '\0' or the first letter of a two-letter state.
static void put_run(RunWriter *runs, int64_t count, char prefix, char symbol) {
    if (count == 0) return;
    int width = prefix ? 2 : 1;
    for (int64_t rest = count > 1 ? count : 0; rest; rest /= 10) width++;
    if (runs->column + width > LINE_WIDTH) {
        writer_put(runs->writer, '\n');
        runs->column = 0;
    }
    runs->column += width;
    if (count > 1) writer_put_integer(runs->writer, count);
    if (prefix) writer_put(runs->writer, prefix);
    writer_put(runs->writer, symbol);
}

static void put_cells(RunWriter *runs, int64_t count, int state) {
    if (!runs->has_many_states || state == 0) {
        put_run(runs, count, '\0', (char)(state ? 'o' : runs->has_many_states ? '.' : 'b'));
        return;
    }
    int group = (state - 1) / RLE_STATE_LETTERS;
    put_run(runs, count, (char)(group ? 'p' + group - 1 : '\0'),
            (char)('A' + (state - 1) % RLE_STATE_LETTERS));
}

static bool put_body(Writer *writer, Error *error) {
    const Document *document = writer->document;
    RunWriter runs = {
        writer, pattern_highest_state(document->pattern) > 1 || (writer->rule && writer->rule->states > 2),
        0};
    RunReader *reader = runs_open(document->pattern, error);
    if (!reader) return false;
    int64_t x = document->frame.x;
    int64_t y = document->frame.y;
    CellRun run;
    bool is_read = false;
    while (!writer->has_failed && (is_read = runs_next(reader, &run, error)) && run.length) {
        put_run(&runs, run.y - y, '\0', '$');
        put_cells(&runs, run.x - (run.y > y ? document->frame.x : x), 0);
        put_cells(&runs, run.length, run.state);
        x = run.x + run.length;
        y = run.y;
    }
    runs_close(reader);
    put_run(&runs, 1, '\0', '!');
    writer_put(writer, '\n');
    return is_read;
}

// Golly reads this line only if it is the first.
static void put_extensions(Writer *writer) {
    const Document *document = writer->document;
    bool has_position = document->anchor != ANCHOR_NONE || document->frame.x || document->frame.y;
    if (!has_position && document->generation == 0) return;
    writer_put_text(writer, "#CXRLE");
    if (has_position) {
        writer_put_text(writer, " Pos=");
        writer_put_integer(writer, document->frame.x);
        writer_put(writer, ',');
        writer_put_integer(writer, document->frame.y);
    }
    if (document->generation) {
        writer_put_text(writer, " Gen=");
        writer_put_integer(writer, document->generation);
    }
    writer_put(writer, '\n');
}

static void put_header(Writer *writer) {
    const Document *document = writer->document;
    writer_put_text(writer, "x = ");
    writer_put_integer(writer, document->frame.width);
    writer_put_text(writer, ", y = ");
    writer_put_integer(writer, document->frame.height);
    writer_put_text(writer, ", rule = ");
    writer_put_rule(writer);
    writer_put(writer, '\n');
}

static void put_rule_source(Writer *writer) {
    const char *source = writer->rule ? writer->rule->source : writer->document->rule_source;
    if (!source || !*source) return;
    writer_put_text(writer, source);
    if (source[strlen(source) - 1] != '\n') writer_put(writer, '\n');
}

bool rle_write(Writer *writer, Error *error) {
    if (!writer_check_population(writer, WRITER_MAX_POPULATION, error)) return false;
    put_extensions(writer);
    writer_put_comments(writer, "#C ", true);
    put_header(writer);
    if (!put_body(writer, error)) return false;
    put_rule_source(writer);
    return true;
}
