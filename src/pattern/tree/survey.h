// What is known of a tree's cells without reading them. A survey sums up each node once and leaves the result
// in the forest until the next collection, so surveying a tree that has changed costs only its new nodes.
#pragma once

#include "pattern/tree/tree.h"

// Positions are from the node's top-left corner.
typedef struct Summary {
    uint64_t node;
    Digest digest;
    Population population;
    uint64_t left, top, right, bottom; // the outermost live cells
    int highest_state;
} Summary;

bool survey_tree(const Tree *tree, Error *error);

// These take what has been surveyed, or is empty.
const Summary *survey_of(const Forest *forest, NodeId node);
Digest survey_digest(const Tree *tree);
// Fails if a live cell is past COORDINATE_LIMIT; the others take only cells that are not.
bool survey_check_coordinates(const Tree *tree, Error *error);
Rect survey_bounds(const Tree *tree);
Rect summary_bounds(const Summary *summary, Square square);
