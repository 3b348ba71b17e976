// Finds the first step that repeats an earlier one, in place or moved along an endless side.
// Hashes only suggest a repeat: cells are compared, and period and since are exact whatever the steps were.
#pragma once

#include "run/watcher.h"

Watcher *cycle_watcher_create(Error *error);
