// The progress bar: one line at the foot of a terminal, drawn only for work that takes a while.
#pragma once

#include "run/progress.h"

// A ProgressHandler.
void bar_show(const Progress *progress);
// Makes way for other text. The caller holds the lock of standard error.
void bar_erase(void);
