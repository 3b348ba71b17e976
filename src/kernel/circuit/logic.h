// A network of gates with three inputs, built bottom up. Equal gates are shared, constants are folded, and
// gates that together depend on only three signals become one.
//
// A Signal is twice a node's number, plus one if it is inverted. Inversions are moved out of gates, so
// every gate gives 0 when its inputs are all 0, and a function and its complement share a node.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

typedef uint32_t Signal;

enum { SIGNAL_FALSE = 0, SIGNAL_TRUE = 1 };
// In a table: the value does not matter.
#define SIGNAL_ANY UINT32_MAX

// Bit 4a + 2b + c is the gate's value.
enum { TABLE_XOR = 0x96, TABLE_MAJORITY = 0xe8, TABLE_SELECT = 0xca };

// A gate, or with table 0 an input: the bit of a plane at an offset from the cell.
typedef struct LogicNode {
    uint32_t table;
    union {
        uint32_t in[3]; // earlier nodes; node 0, the constant, fills unused places
        struct {
            uint32_t plane;
            int32_t dx, dy;
        };
    };
} LogicNode;

// Start it zeroed but for `error`. After a failure it gives constants, so check `has_failed` just at the end.
typedef struct Logic {
    LogicNode *nodes;
    size_t node_count, node_capacity;
    uint32_t *index; // a hash table of node numbers
    size_t index_size;
    bool has_failed;
    Error *error;
} Logic;

void logic_destroy(Logic *logic);

Signal logic_input(Logic *logic, uint32_t plane, int dx, int dy);
Signal logic_gate(Logic *logic, unsigned table, Signal a, Signal b, Signal c);
// Either choice may be SIGNAL_ANY.
Signal logic_select(Logic *logic, Signal condition, Signal if_true, Signal if_false);
// values[n], where n is the number whose bits, lowest first, are `bits`. It overwrites `values`.
Signal logic_look_up(Logic *logic, const Signal *bits, int bit_count, Signal *values);
