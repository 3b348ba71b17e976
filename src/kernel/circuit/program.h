// A network of gates laid out as instructions over slots, each of which holds a strip of words.
#pragma once

#include "kernel/circuit/logic.h"

enum { STRIP_WORDS = 64 };

typedef struct Fetch {
    uint32_t slot, plane;
    int32_t dx, dy;
} Fetch;

typedef struct Instruction {
    uint32_t table, out, in[3];
} Instruction;

typedef struct Delivery {
    uint32_t slot, plane;
    bool inverts;
} Delivery;

// Slot 0 is never written, and holds zeros.
typedef struct Program {
    Fetch *fetches;
    Instruction *gates;
    Delivery *deliveries;
    size_t fetch_count, gate_count, delivery_count, slot_count;
} Program;

// What a program runs on: the words `first` up to `end` of planes that all have one stride.
typedef struct ProgramFrame {
    uint64_t *const *planes;
    size_t stride;
    ptrdiff_t first, end;
    uint64_t *slots;
    const uint64_t **values; // for each slot: where its value is
} ProgramFrame;

typedef struct ProgramOutput {
    Signal signal;
    uint32_t plane;
} ProgramOutput;

// Keeps only what the outputs need. After a failure the program must still be destroyed.
bool program_build(Program *program, const Logic *logic, const ProgramOutput *outputs, size_t output_count,
                   Error *error);
void program_destroy(Program *program);
