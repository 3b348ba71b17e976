// Watches a world until its whole future is known, or until there is no more time.
#pragma once

#include "run/fate/growth.h"
#include "run/watcher.h"

typedef struct Inquiry {
    World *world; // where watching ended
    Watcher *settled;
    // At most one of these three is found.
    Recurrence recurrence;
    Growth growth;
    bool is_swelling; // no proof, but the population has kept up with the time
} Inquiry;

// Fills a zeroed Inquiry, which must be destroyed even if this fails.
bool inquiry_hold(Inquiry *inquiry, World *origin, int64_t limit, Error *error);
void inquiry_destroy(Inquiry *inquiry);
