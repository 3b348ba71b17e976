// Life 1.05, which draws blocks of cells, and Life 1.06, which lists them. They share their '#' lines.
#include "format/formats.h"
#include "pattern/runs.h"

typedef struct Position {
    int64_t x, y;
} Position;

static bool read_position(const Reader *reader, Span line, Position *position, Error *error) {
    const char *start = line.at;
    if (!reader_take_integer(reader, &line, &position->x, error)) return false;
    span_skip_blanks(&line);
    if (!span_take(&line, ",")) span_take(&line, ";");
    if (!reader_take_integer(reader, &line, &position->y, error)) return false;
    span_skip_blanks(&line);
    if (!span_is_empty(line)) return reader_expected(reader, line.at, "the end of the line", error);
    return coordinates_check(position->x, position->y, error) || reader_blame(reader, start, error);
}

static bool read_block_row(Reader *reader, Span row, Position *next, Error *error) {
    for (const char *at = row.at; at < row.end; at++) {
        bool is_alive = *at == '*' || *at == 'O' || *at == 'o';
        if (!is_alive && *at != '.') return reader_expected(reader, at, "'.' or '*'", error);
        if (!reader_add_cells(reader, at, next->x + (at - row.at), next->y, 1, is_alive, error)) return false;
    }
    next->y++;
    return true;
}

static bool read_hash_line(Reader *reader, Span line, Position *next, Span *rule, Error *error) {
    Span rest = line;
    Span tag = span_take_word(&rest);
    if (span_equals(tag, "#P")) return span_is_empty(rest) || read_position(reader, rest, next, error);
    if (span_equals(tag, "#R")) *rule = rest;
    bool is_directive = span_equals(tag, "#R") || span_equals(line, "#N") || span_starts_with(tag, "#Life");
    return is_directive || reader_add_hash_comment(reader, line, error);
}

// Golly takes blocks and pairs under either header, and such files exist.
bool life_read(Reader *reader, Error *error) {
    Position next = {0};
    Span rule = {0};
    for (Span rest = reader->text; !span_is_empty(rest);) {
        Span line = span_trim(span_take_line(&rest));
        char first = span_first(line);
        Position cell;
        bool is_read = true;
        if (first == '#')
            is_read = read_hash_line(reader, line, &next, &rule, error);
        else if (is_digit(first) || first == '-' || first == '+')
            is_read = read_position(reader, line, &cell, error) &&
                      reader_add_cells(reader, line.at, cell.x, cell.y, 1, 1, error);
        else if (first != '.' && first != '*' && !span_is_empty(line) &&
                 reader->document->format == FORMAT_LIFE_106)
            is_read = reader_expected(reader, line.at, "a cell's x and y", error);
        else if (!span_is_empty(line))
            is_read = read_block_row(reader, line, &next, error);
        if (!is_read || !interrupt_check(error)) return false;
    }
    reader->document->anchor = ANCHOR_CENTRE;
    return (!rule.at || reader_set_rule(reader, rule, error)) &&
           reader_finish_cells(reader, (Rect){0}, error);
}

static void put_run(Writer *writer, CellRun run) {
    for (int64_t i = 0; i < run.length && !writer->has_failed; i++) {
        writer_put_integer(writer, run.x + i);
        writer_put(writer, ' ');
        writer_put_integer(writer, run.y);
        writer_put(writer, '\n');
    }
}

bool life_106_write(Writer *writer, Error *error) {
    if (!writer_check_population(writer, WRITER_MAX_AREA, error)) return false;
    writer_put_text(writer, "#Life 1.06\n");
    writer_put_comments(writer, "#D ", true);
    // Strict readers know no "#R" here, so it is left out where it would say nothing new.
    bool is_life = writer->rule && span_equals(span_of(writer->rule->name), "B3/S23");
    if (!is_life || !grid_is_plane(&writer->document->grid)) {
        writer_put_text(writer, "#R ");
        writer_put_rule(writer);
        writer_put(writer, '\n');
    }
    RunReader *reader = runs_open(writer->document->pattern, error);
    if (!reader) return false;
    CellRun run;
    bool is_read = false;
    while (!writer->has_failed && (is_read = runs_next(reader, &run, error)) && run.length)
        put_run(writer, run);
    runs_close(reader);
    return is_read;
}
