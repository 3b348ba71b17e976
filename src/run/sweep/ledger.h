// Where the rows of a sweep go: a table, a web page, both or neither. It also counts them by class.
#pragma once

#include "run/sweep/row.h"

// "dies", "still", "periodic", "chaotic", "grows", then NULL.
extern const char *const CLASS_NAMES[];
typedef enum Class { CLASS_DIES, CLASS_STILL, CLASS_PERIODIC, CLASS_CHAOTIC, CLASS_GROWS, CLASS_COUNT } Class;

typedef struct LedgerSpec {
    const char *table_path; // or NULL
    int64_t kept_rows;      // that the table has already; they are added again, for the page and the counts
    const char *page_path;  // or NULL
    const char *page_head;  // what comes before the rows, which are a JSON array each, with commas between
} LedgerSpec;

typedef struct Tally {
    int64_t rows, errors, classes[CLASS_COUNT];
    Error first_error;
} Tally;

typedef struct Ledger Ledger;

Ledger *ledger_create(const LedgerSpec *spec, Error *error);
// The page is lost unless it has been finished.
void ledger_destroy(Ledger *ledger); // NULL is allowed

bool ledger_add(Ledger *ledger, const Row *row, Error *error);
// Puts the rows so far in the table's file, where they outlast a kill.
bool ledger_flush(Ledger *ledger, Error *error);
bool ledger_finish(Ledger *ledger, const char *page_tail, Error *error);

const Tally *ledger_tally(const Ledger *ledger);
