// Picks the quickest of three ways to step a rule: the Life-like kernel, a circuit, or a walk of its table.
#include "kernel/kernel.h"

#include <string.h>

#include "base/memory.h"
#include "kernel/circuit/circuit.h"
#include "kernel/walk.h"

// A walk costs about as much as a circuit with this many gates, and more for each tap that it must add.
enum { GATES_OF_A_WALK = 1200, GATES_PER_TAP = 100, COST_OF_A_WALK = 800, COST_OF_LIFE_LIKE = 2 };

// How to step an even or an odd generation. They differ only against a strobing background.
typedef struct Phase {
    bool inverts_input, inverts_output;
    LifeTerms terms;
    Circuit *circuit;
} Phase;

struct Kernel {
    _Atomic int references;
    Rule *rule;
    const Routines *routines;
    KernelTraits traits;
    bool is_life_like;
    Phase phases[2];
    Probe *probes;
    Walk *walk;
};

// A window between slack, so that it can serve as a patch.
typedef struct PaddedWindow {
    uint64_t before[PATCH_SLACK_WORDS];
    Window window;
    uint64_t after[PATCH_SLACK_WORDS];
} PaddedWindow;

// All NULL for a Life-like rule.
struct Scratch {
    void *room;
    PaddedWindow *windows; // two
};

static const Phase *phase_at(const Kernel *kernel, int64_t generation) {
    return &kernel->phases[kernel->traits.alternates ? generation & 1 : 0];
}

static bool compile_circuits(Kernel *kernel, uint64_t seed, Error *error) {
    const Diagram *diagram = &kernel->rule->diagram;
    size_t most_taps = 0;
    for (size_t index = 0; index < diagram->question_count; index++)
        if (kernel->probes[index].tap_count > most_taps) most_taps = kernel->probes[index].tap_count;
    for (Phase *phase = kernel->phases; phase <= phase_at(kernel, 1); phase++) {
        CircuitSpec spec = {
            kernel->rule,         kernel->probes,        seed,
            phase->inverts_input, phase->inverts_output, GATES_OF_A_WALK + GATES_PER_TAP * most_taps};
        if (!circuit_compile(&spec, &phase->circuit, error)) return false;
    }
    return true;
}

static bool compile(Kernel *kernel, const KernelOptions *options, Error *error) {
    if (kernel->is_life_like) {
        for (Phase *phase = kernel->phases; phase <= phase_at(kernel, 1); phase++)
            phase->terms = life_terms(kernel->rule->life_like, phase->inverts_input, phase->inverts_output);
        kernel->traits.cost = kernel->phases[0].terms.is_conway ? 1 : COST_OF_LIFE_LIKE;
        return true;
    }
    kernel->probes = probes_create(kernel->rule, options, error);
    if (!kernel->probes || (!kernel->traits.learns && !compile_circuits(kernel, options->seed, error)))
        return false;
    if (phase_at(kernel, 0)->circuit && phase_at(kernel, 1)->circuit) {
        kernel->traits.cost = circuit_cost(kernel->phases[0].circuit);
        return true;
    }
    kernel->traits.cost = COST_OF_A_WALK;
    kernel->traits.walks = true;
    kernel->walk = walk_create(kernel->rule, kernel->probes, options->seed, error);
    return kernel->walk != NULL;
}

static bool uses_place(const Rule *rule) {
    for (size_t index = 0; index < rule->diagram.question_count; index++)
        if (rule->diagram.questions[index].kind == QUESTION_TRIANGULAR_SUM) return true;
    return rule->has_chance || rule->oracle.decide;
}

static bool folds(int64_t length, int range) {
    return length > 0 && length <= 2 * (int64_t)range;
}

Kernel *kernel_create(Rule *rule, const KernelOptions *options, Error *error) {
    Kernel *kernel = memory_new(1, sizeof *kernel, error);
    if (!kernel) return NULL;
    kernel->references = 1;
    kernel->rule = rule_retain(rule);
    kernel->routines = isa_routines();
    kernel->is_life_like =
        rule->is_life_like && !folds(options->fold_width, 1) && !folds(options->fold_height, 1);
    kernel->traits = (KernelTraits){
        .planes = planes_for_states(rule->states),
        .range = rule->range,
        .alternates = options->against_background && rule->background == BACKGROUND_STROBING,
        .uses_place = uses_place(rule),
        .has_chance = rule->has_chance,
        .learns = rule->oracle.decide != NULL,
        .takes_any_form = kernel->is_life_like,
    };
    for (int generation = 0; options->against_background && generation < 2; generation++) {
        kernel->phases[generation].inverts_input = rule_background_at(rule, generation);
        kernel->phases[generation].inverts_output = rule_background_at(rule, generation + 1);
    }
    if (compile(kernel, options, error)) return kernel;
    kernel_destroy(kernel);
    return NULL;
}

Kernel *kernel_retain(Kernel *kernel) {
    kernel->references++;
    return kernel;
}

void kernel_destroy(Kernel *kernel) {
    if (!kernel || --kernel->references > 0) return;
    walk_destroy(kernel->walk);
    circuit_destroy(kernel->phases[0].circuit);
    circuit_destroy(kernel->phases[1].circuit);
    probes_destroy(kernel->probes, kernel->rule->diagram.question_count);
    rule_release(kernel->rule);
    memory_free(kernel);
}

const KernelTraits *kernel_traits(const Kernel *kernel) {
    return &kernel->traits;
}

const Bulk *kernel_bulk(const Kernel *kernel) {
    return &kernel->routines->bulk;
}

static size_t room_size(const Kernel *kernel, size_t stride, int64_t rows) {
    if (kernel->walk) return walk_room_size(kernel->walk);
    size_t even = circuit_room_size(phase_at(kernel, 0)->circuit, stride, rows);
    size_t odd = circuit_room_size(phase_at(kernel, 1)->circuit, stride, rows);
    return even > odd ? even : odd;
}

Scratch *scratch_create(const Kernel *kernel, size_t stride, int64_t rows, Error *error) {
    Scratch *scratch = memory_new(1, sizeof *scratch, error);
    if (!scratch || kernel->is_life_like) return scratch;
    scratch->room = memory_new_aligned(1, room_size(kernel, stride, rows), error);
    scratch->windows = scratch->room ? memory_new_aligned(2, sizeof(PaddedWindow), error) : NULL;
    if (scratch->windows) return scratch;
    scratch_destroy(scratch);
    return NULL;
}

void scratch_destroy(Scratch *scratch) {
    if (!scratch) return;
    memory_free(scratch->room);
    memory_free(scratch->windows);
    memory_free(scratch);
}

// Cells before `left` are junk already.
static bool step_from(Kernel *kernel, const Patch *patch, int64_t left, Scratch *scratch, Error *error) {
    const Phase *phase = phase_at(kernel, patch->place.generation);
    if (kernel->is_life_like) {
        kernel->routines->step_life_patch(&phase->terms, patch);
    } else if (!kernel->walk) {
        circuit_step(phase->circuit, kernel->routines, patch, scratch->room);
    } else {
        if (!walk_step(kernel->walk, &(WalkPatch){patch, left, phase->inverts_input, phase->inverts_output},
                       scratch->room, error))
            return false;
        if (kernel->traits.learns) kernel->traits.has_chance |= walk_has_met_chance(kernel->walk);
    }
    return true;
}

bool kernel_step(Kernel *kernel, const Patch *patch, Scratch *scratch, Error *error) {
    return step_from(kernel, patch, 0, scratch, error);
}

static void copy_window(Window *to, const Window *from, int planes, int height) {
    for (int plane = 0; plane < planes; plane++)
        memcpy(to->rows[plane], from->rows[plane], (size_t)height * sizeof(uint64_t));
}

bool kernel_step_window(Kernel *kernel, Window *window, int width, int height, int generations, Place place,
                        Scratch *scratch, Error *error) {
    if (kernel->is_life_like) {
        const LifeTerms *const terms[2] = {&phase_at(kernel, place.generation & 1)->terms,
                                           &phase_at(kernel, ~place.generation & 1)->terms};
        kernel->routines->step_life_window(terms, window->rows[0], height, generations);
        return true;
    }
    copy_window(&scratch->windows[0].window, window, kernel->traits.planes, height);
    for (int done = 0; done < generations; done++) {
        int junk = (done + 1) * kernel->traits.range;
        int top = kernel->walk ? junk : junk / 8 * 8; // a circuit is quickest on whole vectors
        Patch patch = {
            .from = &scratch->windows[done & 1].window.rows[0][top],
            .to = &scratch->windows[~done & 1].window.rows[0][top],
            .stride = 1,
            .plane_stride = WINDOW_SIDE,
            .width = width - junk,
            .rows = height - 2 * top,
            .place = {place.x, place.y + top, place.generation + done},
        };
        if (!step_from(kernel, &patch, junk, scratch, error)) return false;
    }
    copy_window(window, &scratch->windows[generations & 1].window, kernel->traits.planes, height);
    return true;
}
