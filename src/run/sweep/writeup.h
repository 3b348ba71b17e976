// Turns a trial into a row.
#pragma once

#include "run/sweep/sweep.h"

// `failure` is NULL for a run that ended well. It uses up the trial's world.
bool writeup_row(const SweepSpec *spec, const PlannedRun *run, Trial *trial, const Error *failure,
                 Bytes *packed, Error *error);
