// Long runs on a bounded grid. Any deterministic run there ends in a cycle, whose laps need not be made.
#pragma once

#include "engine/engine.h"

// As the engine's own `advance`.
bool leap_advance(Engine *engine, int64_t end, const Poll *poll, Error *error);
