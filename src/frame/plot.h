// A chart of population against generation, as a PNG file. Its memory does not grow with the run.
#pragma once

#include "frame/color.h"
#include "pattern/geometry.h"

typedef struct Plot Plot;

// Fails now if `path` is no PNG file that could be written. The title, such as the rule, is copied.
Plot *plot_create(const char *path, const Theme *theme, const char *title, Error *error);
void plot_destroy(Plot *plot); // NULL is allowed

// Generations must not go down.
void plot_add(Plot *plot, int64_t generation, Population population);
bool plot_write(const Plot *plot, Error *error);

// For a checkpoint: all that the plot holds, as numbers between single spaces, at most some 50 kB.
// The caller frees the text. Any white space may stand for a space when it comes back to a new plot.
char *plot_checkpoint(const Plot *plot, Error *error);
bool plot_resume(Plot *plot, const char *text, Error *error);
