#include "run/progress.h"

#include <stddef.h>

static ProgressHandler *current_handler;

void progress_set_handler(ProgressHandler *handler) {
    current_handler = handler;
}

bool progress_is_shown(void) {
    return current_handler != NULL;
}

void progress_report(const Progress *progress) {
    if (current_handler) current_handler(progress);
}

void progress_end(void) {
    progress_report(NULL);
}
