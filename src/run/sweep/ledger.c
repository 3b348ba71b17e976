#include "run/sweep/ledger.h"

#include <string.h>

#include "base/memory.h"
#include "base/output.h"
#include "base/utf8.h"
#include "run/logbook/logbook.h"

const char *const CLASS_NAMES[] = {"dies", "still", "periodic", "chaotic", "grows", NULL};

struct Ledger {
    Logbook *table;
    bool is_stream; // the table goes to standard output
    int64_t rows_in_file;
    Output *page;
    Bytes quoted, line;
    Tally tally;
};

static bool open_files(Ledger *ledger, const LedgerSpec *spec, Error *error) {
    if (spec->page_path) {
        ledger->page = output_open(spec->page_path, error);
        if (!ledger->page || !output_write(ledger->page, spec->page_head, strlen(spec->page_head), error))
            return false;
    }
    if (!spec->table_path) return true;
    ledger->is_stream = strcmp(spec->table_path, "-") == 0;
    ledger->rows_in_file = spec->kept_rows;
    ledger->table = logbook_open(spec->table_path, spec->kept_rows, error);
    return ledger->table != NULL;
}

Ledger *ledger_create(const LedgerSpec *spec, Error *error) {
    Ledger *ledger = memory_new(1, sizeof *ledger, error);
    if (ledger && open_files(ledger, spec, error)) return ledger;
    ledger_destroy(ledger);
    return NULL;
}

void ledger_destroy(Ledger *ledger) {
    if (!ledger) return;
    logbook_destroy(ledger->table);
    output_discard(ledger->page);
    memory_free(ledger->quoted.data);
    memory_free(ledger->line.data);
    memory_free(ledger);
}

static bool add_to_table(Logbook *table, const Row *row, Error *error) {
    for (int field = 0; field < FIELD_COUNT; field++) {
        const char *text = row->fields[field];
        if (!*text)
            logbook_absent(table, FIELDS[field].name);
        else
            (FIELDS[field].is_number ? logbook_literal : logbook_text)(table, FIELDS[field].name, text,
                                                                       strlen(text));
    }
    return logbook_end_row(table, error);
}

// With no `<`, no text can end the script element that holds it.
static bool append_page_text(Ledger *ledger, const char *text, Error *error) {
    size_t size = strlen(text);
    if (!bytes_reserve(&ledger->quoted, json_quoted_size(size), error)) return false;
    const char *quoted = ledger->quoted.data, *end = quoted + json_quote(text, size, ledger->quoted.data);
    for (const char *bracket; (bracket = memchr(quoted, '<', (size_t)(end - quoted))); quoted = bracket + 1)
        if (!bytes_append(&ledger->line, quoted, (size_t)(bracket - quoted), error) ||
            !bytes_print(&ledger->line, error, "\\u003c"))
            return false;
    return bytes_append(&ledger->line, quoted, (size_t)(end - quoted), error);
}

// Numbers go as text too, since JavaScript's would lose digits. What is the same in every row is left out.
static bool add_to_page(Ledger *ledger, const Row *row, Error *error) {
    Bytes *line = &ledger->line;
    line->size = 0;
    bool ok = ledger->tally.rows == 0 || bytes_append(line, ",\n", 2, error);
    for (int field = 0; ok && field < FIELD_COUNT; field++)
        ok = bytes_append(line, field == 0 ? "[" : ",", 1, error) &&
             append_page_text(ledger, field == FIELD_RUNS || field == FIELD_SWEEP ? "" : row->fields[field],
                              error);
    return ok && bytes_append(line, "]", 1, error) &&
           output_write(ledger->page, line->data, line->size, error);
}

static void count_row(Tally *tally, const Row *row) {
    tally->rows++;
    for (int i = 0; i < CLASS_COUNT; i++)
        tally->classes[i] += strcmp(row->fields[FIELD_CLASS], CLASS_NAMES[i]) == 0;
    if (*row->fields[FIELD_ERROR] && tally->errors++ == 0)
        fail(&tally->first_error, "%s, seed %s: %s", row->fields[FIELD_RULE], row->fields[FIELD_SEED],
             row->fields[FIELD_ERROR]);
}

bool ledger_add(Ledger *ledger, const Row *row, Error *error) {
    bool is_new = ledger->table && ledger->tally.rows == logbook_rows(ledger->table);
    if ((is_new && !add_to_table(ledger->table, row, error)) ||
        (ledger->page && !add_to_page(ledger, row, error)))
        return false;
    count_row(&ledger->tally, row);
    return true;
}

// Until there is a row, an earlier file of the same name stays.
bool ledger_flush(Ledger *ledger, Error *error) {
    if (!ledger->table || ledger->is_stream || logbook_rows(ledger->table) == ledger->rows_in_file)
        return true;
    ledger->rows_in_file = logbook_rows(ledger->table);
    return logbook_commit(ledger->table, error);
}

bool ledger_finish(Ledger *ledger, const char *page_tail, Error *error) {
    if (ledger->table && !logbook_commit(ledger->table, error)) return false;
    Output *page = ledger->page;
    if (!page) return true;
    if (!output_write(page, page_tail, strlen(page_tail), error)) return false;
    ledger->page = NULL;
    return output_commit(page, OUTPUT_CACHED, error);
}

const Tally *ledger_tally(const Ledger *ledger) {
    return &ledger->tally;
}
