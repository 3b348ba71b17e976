// The infinite plane as sparse tiles. Memory follows the live area, and time the area that changes.
#pragma once

#include "engine/engine.h"

// Empty, at generation 0.
Engine *plane_engine_create(Kernel *kernel, Error *error);
