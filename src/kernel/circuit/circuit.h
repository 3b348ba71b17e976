// A rule's diagram as logic over bit planes, which steps a whole vector of cells with each gate.
//
// Planes are numbered: first the cells' own, then those of the next generation, then scratch planes.
// A step fills the scratch planes (what each cell is worth to a count, counts, how wide sums and draws
// compare with the rule's cuts, which cells are odd), and then runs the main program.
#pragma once

#include "kernel/routines.h"

enum { NO_PLANE = 0 }; // never a scratch plane
enum { MOST_RING_COUNTS = 16 };

// The commonest sum, that of one plane over the eight neighbours, has a loop of its own.
typedef struct RingCount {
    uint32_t source, first_plane; // of RING_COUNT_BITS, the lowest first
} RingCount;

typedef struct Circuit {
    Program worths, main;
    RingCount rings[MOST_RING_COUNTS];
    size_t ring_count;
    Stencil *stencils;
    size_t stencil_count;
    Cut *draw_cuts;
    size_t draw_cut_count;
    uint32_t parity_plane;
    uint32_t plane_count;
    int cell_planes, range;
    uint64_t seed;
} Circuit;

typedef struct CircuitSpec {
    const Rule *rule;
    const Probe *probes;
    uint64_t seed;
    bool inverts_input, inverts_output; // for two states only
    size_t most_gates;
} CircuitSpec;

// Succeeds with *circuit NULL if the rule needs more than `most_gates`.
bool circuit_compile(const CircuitSpec *spec, Circuit **circuit, Error *error);
void circuit_destroy(Circuit *circuit); // NULL is allowed

// As KernelTraits counts it.
int circuit_cost(const Circuit *circuit);

// `room` is aligned, was zeroed at first, and has the size for this stride and at least as many rows.
size_t circuit_room_size(const Circuit *circuit, size_t stride, int64_t rows);
void circuit_step(const Circuit *circuit, const Routines *routines, const Patch *patch, void *room);
