// Finds where a world starts to repeat, leaving out spaceships that will never hit anything.
// It proves what it finds, and period, since and escaped are exact whatever the steps were.
#pragma once

#include "run/watcher.h"

Watcher *settled_watcher_create(Error *error);
