// Finds where a world starts to repeat, leaving out spaceships that will never hit anything.
// It proves what it finds, and period, since and escaped are exact whatever the steps were.
#pragma once

#include "run/fate/survey.h"
#include "run/watcher.h"

Watcher *settled_watcher_create(Error *error);

// Once such a watcher has found something: what the world is made of. It has no convoys if nothing moves.
const Survey *settled_survey(const Watcher *watcher);
