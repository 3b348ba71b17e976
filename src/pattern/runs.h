// Reads a Pattern in reading order, as maximal runs of one live state. Time follows the live cells' blocks,
// not the area of the bounds.
#pragma once

#include "pattern/pattern.h"

typedef struct CellRun {
    int64_t x, y, length;
    int state;
} CellRun;

typedef struct RunReader RunReader;

// Holds a reference to the pattern.
RunReader *runs_open(Pattern *pattern, Error *error);
// At the end the run's length is 0.
bool runs_next(RunReader *reader, CellRun *run, Error *error);
void runs_close(RunReader *reader); // NULL is allowed
