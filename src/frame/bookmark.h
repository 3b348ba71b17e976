// A recording's progress as one line of numbers, from which it can go on to give the same frames.
#pragma once

#include "frame/composer.h"

// For a composer of at most one panel.
void bookmark_write(const Composer *composer, int64_t frames, char *text, size_t size);
// Fails if the text is damaged, or if the options would now give frames of another size.
bool bookmark_read(Composer *composer, int64_t *frames, const char *text, Error *error);
