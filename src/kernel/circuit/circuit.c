#include "kernel/circuit/circuit.h"

#include <string.h>

#include "base/memory.h"

// Life takes about as long as this many instructions, and an instruction as long as a stencil's additions.
enum {
    INSTRUCTIONS_OF_LIFE = 3,
    INSTRUCTIONS_PER_ADDITION = 5,
    STENCIL_OVERHEAD = 8,
    RING_INSTRUCTIONS = 8,
    DRAW_INSTRUCTIONS = 100
};

void circuit_destroy(Circuit *circuit) {
    if (!circuit) return;
    program_destroy(&circuit->worths);
    program_destroy(&circuit->main);
    for (size_t index = 0; index < circuit->stencil_count; index++)
        stencil_destroy(&circuit->stencils[index]);
    memory_free(circuit->stencils);
    memory_free(circuit->draw_cuts);
    memory_free(circuit);
}

static size_t length_of(const Program *program) {
    return program->fetch_count + program->gate_count + program->delivery_count;
}

int circuit_cost(const Circuit *circuit) {
    size_t instructions = length_of(&circuit->worths) + length_of(&circuit->main);
    instructions += circuit->ring_count * RING_INSTRUCTIONS;
    if (circuit->draw_cut_count) instructions += DRAW_INSTRUCTIONS;
    for (size_t index = 0; index < circuit->stencil_count; index++)
        instructions +=
            (size_t)(circuit->stencils[index].cost + STENCIL_OVERHEAD) * INSTRUCTIONS_PER_ADDITION;
    return (int)(instructions / INSTRUCTIONS_OF_LIFE + 1);
}

// Where each part of the room starts, in bytes. The slots come first.
typedef struct RoomLayout {
    size_t value_table, plane_table, scratch_planes, plane_size, stencil_room, end;
} RoomLayout;

static size_t aligned(size_t bytes) {
    return (bytes + MEMORY_ALIGNMENT - 1) / MEMORY_ALIGNMENT * MEMORY_ALIGNMENT;
}

// The words before and after a patch that its cells can see, in whole vectors.
static size_t halo_of(const Circuit *circuit, size_t stride) {
    size_t range = (size_t)circuit->range;
    return aligned((stride * range + (range + 63) / 64) * sizeof(uint64_t)) / sizeof(uint64_t);
}

static inline RoomLayout lay_out(const Circuit *circuit, size_t stride, int64_t rows) {
    RoomLayout layout;
    size_t slots = (size_t)max64((int64_t)circuit->worths.slot_count, (int64_t)circuit->main.slot_count);
    layout.value_table = slots * STRIP_WORDS * sizeof(uint64_t);
    layout.plane_table = layout.value_table + slots * sizeof(uint64_t *);
    layout.scratch_planes = aligned(layout.plane_table + circuit->plane_count * sizeof(uint64_t *));
    layout.plane_size = aligned((stride * (size_t)rows + 2 * (halo_of(circuit, stride) + PATCH_SLACK_WORDS)) *
                                sizeof(uint64_t));
    layout.stencil_room = layout.scratch_planes +
                          layout.plane_size * (circuit->plane_count - 2 * (uint32_t)circuit->cell_planes);
    layout.end = layout.stencil_room;
    for (size_t index = 0; index < circuit->stencil_count; index++) {
        size_t end = layout.stencil_room + stencil_room_size(&circuit->stencils[index], 64 * (int64_t)stride);
        if (end > layout.end) layout.end = end;
    }
    return layout;
}

size_t circuit_room_size(const Circuit *circuit, size_t stride, int64_t rows) {
    return lay_out(circuit, stride, rows).end;
}

static uint64_t *const *find_planes(const Circuit *circuit, const Patch *patch, char *room,
                                    const RoomLayout *layout) {
    uint64_t **planes = (void *)(room + layout->plane_table);
    size_t own = (size_t)circuit->cell_planes;
    for (size_t plane = 0; plane < own; plane++) {
        planes[plane] = (uint64_t *)patch->from + plane * patch->plane_stride; // only read
        planes[own + plane] = patch->to + plane * patch->plane_stride;
    }
    for (size_t plane = 2 * own; plane < circuit->plane_count; plane++) {
        uint64_t *start = (void *)(room + layout->scratch_planes + (plane - 2 * own) * layout->plane_size);
        planes[plane] = start + PATCH_SLACK_WORDS + halo_of(circuit, patch->stride);
    }
    return planes;
}

static void fill_parity(uint64_t *plane, const Patch *patch) {
    for (int64_t y = 0; y < patch->rows; y++)
        memset(plane + (size_t)y * patch->stride, (patch->place.x ^ patch->place.y ^ y) & 1 ? 0x55 : 0xaa,
               patch->stride * sizeof *plane);
}

void circuit_step(const Circuit *circuit, const Routines *routines, const Patch *patch, void *room) {
    RoomLayout layout = lay_out(circuit, patch->stride, patch->rows);
    uint64_t *const *planes = find_planes(circuit, patch, room, &layout);
    ptrdiff_t words = (ptrdiff_t)patch->stride * patch->rows;
    const uint64_t **values = (void *)((char *)room + layout.value_table);
    if (circuit->worths.delivery_count) {
        ptrdiff_t halo = (ptrdiff_t)halo_of(circuit, patch->stride);
        routines->run_program(&circuit->worths,
                              &(ProgramFrame){planes, patch->stride, -halo, words + halo, room, values});
    }
    for (const RingCount *ring = circuit->rings; ring < circuit->rings + circuit->ring_count; ring++)
        routines->count_ring(planes[ring->source], patch->stride, (size_t)words, planes + ring->first_plane);
    StencilFrame frame = {planes, patch->stride, patch->width, patch->rows,
                          (char *)room + layout.stencil_room};
    for (size_t index = 0; index < circuit->stencil_count; index++)
        routines->apply_stencil(&circuit->stencils[index], &frame);
    for (int64_t y = 0; circuit->draw_cut_count && y < patch->rows; y++)
        routines->compare_draws(draw_row_key(circuit->seed, patch->place.generation, patch->place.y + y),
                                patch->place.x, (size_t)ceil_div(patch->width, 64), circuit->draw_cuts,
                                circuit->draw_cut_count, planes, (size_t)y * patch->stride);
    if (circuit->parity_plane != NO_PLANE) fill_parity(planes[circuit->parity_plane], patch);
    routines->run_program(&circuit->main, &(ProgramFrame){planes, patch->stride, 0, words, room, values});
}
