// The heart of HashLife: the future of a node, which is its central half some generations on.
//
// Nothing travels faster than a cell a generation, so a node of side 4n alone decides its central half for up
// to n generations. That future is found from the futures of thirteen nodes of half the side, and is kept in
// the node's record. A pattern that repeats in space or time soon asks only for futures that are known.
//
// A step of any length is one pass: each level first goes half as far as it can, if the step is longer than
// that, and then the rest of the way. So a level meets just two lengths, its full one and one remainder, and
// a record has a place for each.
//
// No garbage is collected during a pass. One that runs out of room unwinds, leaving a trail of the nodes that
// it was working on. With those kept, the next attempt is soon back where this one stopped.
#pragma once

#include "base/poll.h"
#include "kernel/kernel.h"
#include "pattern/tree/tree.h"

#define LONGEST_STEP ((int64_t)1 << 60)

enum { TRAIL_CAPACITY = 13 * (MAX_TREE_LEVEL + 2) };

typedef struct Stepper {
    Kernel *kernel;
    Scratch *scratch;
    Forest *forest;
    Window *window;
    uint64_t work; // futures found so far

    // Of the latest pass.
    Place place;
    const Poll *poll;
    Error *error;
    uint64_t next_poll;
    NodeId trail[TRAIL_CAPACITY];
    size_t trail_length;
} Stepper;

// The Stepper is zeroed. Destroy it also after a failure.
bool stepper_init(Stepper *stepper, Kernel *kernel, Error *error);
void stepper_destroy(Stepper *stepper);

// Advances a tree of the stepper's forest from `generation`. A rule that alternates can go only one
// generation from an odd one. On failure the tree is unchanged; ERROR_INTERRUPTED means that the poll said
// stop.
bool stepper_step(Stepper *stepper, Tree *tree, int64_t generation, int64_t generations, const Poll *poll,
                  Error *error);

// Drops every future but those of the trail's nodes.
void stepper_forget(Stepper *stepper);

// Whether the forest may grow by this much and still leave the rest of the program room to work.
bool stepper_may_grow(const Stepper *stepper, size_t bytes);
