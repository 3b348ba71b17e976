// A scenario's `frames` table. Each value is already in its range; what depends on several is checked later.
#pragma once

#include "frame/color.h"
#include "pattern/block.h"

typedef enum ViewKind {
    VIEW_AUTO,
    VIEW_FOLLOW,
    VIEW_CORE,
    VIEW_GIVEN, // each panel brings its rectangle
} ViewKind;

typedef enum ColorBy { COLOR_BY_STATE, COLOR_BY_AGE, COLOR_BY_TRAIL } ColorBy;
typedef enum Compression { COMPRESSION_FAST, COMPRESSION_SMALL } Compression;

typedef struct Colors {
    Theme theme;
    bool theme_is_chosen; // it then wins over a rule file's own colours
    bool is_set[MAX_STATES];
    Color of_state[MAX_STATES];
} Colors;

enum { FRAME_DEFAULT_FPS = 25, FRAME_DEFAULT_LIMIT = 100000 };

typedef struct FrameOptions {
    int64_t from;          // generations after the run's start
    double cell;           // pixels a cell: whole, below 1, or 0 to choose
    int64_t width, height; // in pixels, or 0 to choose
    ViewKind view;
    Colors colors;
    ColorBy color_by;
    bool gridlines;
    int64_t columns;   // of a contact sheet, or 0 to choose
    int64_t spacetime; // rows, or 0 for the whole run
    double fps;
    bool loop;
    Compression compression;
    int64_t limit;
} FrameOptions;
