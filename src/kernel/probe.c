#include "kernel/probe.h"

#include "base/memory.h"

// For each class of offsets that reach the same cell, the one that counts.
typedef struct Folding {
    int64_t width, height;
    const Tap **first;
} Folding;

static const Tap **class_of(const Folding *folding, const Tap *tap) {
    return &folding->first[floor_mod(tap->dy, folding->height) * folding->width +
                           floor_mod(tap->dx, folding->width)];
}

static bool find_firsts(Folding *folding, const Diagram *diagram, Error *error) {
    static const Tap ITSELF = {0};
    folding->first = memory_new((size_t)(folding->width * folding->height), sizeof(const Tap *), error);
    if (!folding->first) return false;
    for (const Question *question = diagram->questions;
         question < diagram->questions + diagram->question_count; question++) {
        for (size_t index = 0; index < question->tap_count; index++) {
            const Tap *tap = &question->taps[index], **first = class_of(folding, tap);
            if (!*first || tap->dy < (*first)->dy || (tap->dy == (*first)->dy && tap->dx < (*first)->dx))
                *first = tap;
        }
    }
    *class_of(folding, &ITSELF) = &ITSELF;
    return true;
}

static bool fold(Probe *probe, const Folding *folding, Error *error) {
    probe->own_taps = memory_new(probe->tap_count, sizeof(Tap), error);
    if (!probe->own_taps) return false;
    size_t kept = 0;
    for (size_t index = 0; index < probe->tap_count; index++) {
        const Tap *tap = &probe->taps[index], *first = *class_of(folding, tap);
        if (first->dx == tap->dx && first->dy == tap->dy) probe->own_taps[kept++] = *tap;
    }
    // A count just goes without the cell, but a question about that one cell must find it dead.
    if (probe->tap_count == 1 && kept == 0)
        probe->constant = (int64_t)probe->taps[0].weight * probe->worth[0];
    probe->taps = probe->own_taps;
    probe->tap_count = kept;
    return true;
}

static void find_answer_range(Probe *probe, int states) {
    int64_t least = UINT8_MAX, most = 0;
    for (int state = 0; state < states; state++) {
        least = min64(least, probe->worth[state]);
        most = max64(most, probe->worth[state]);
    }
    probe->lowest = probe->constant;
    probe->highest = probe->kind == QUESTION_DRAW ? UINT32_MAX : probe->constant;
    for (size_t index = 0; index < probe->tap_count; index++) {
        int64_t weight = probe->taps[index].weight;
        probe->lowest += weight * (weight > 0 ? least : most);
        probe->highest += weight * (weight > 0 ? most : least);
    }
}

Probe *probes_create(const Rule *rule, const KernelOptions *options, Error *error) {
    const Diagram *diagram = &rule->diagram;
    int64_t span = 2 * rule->range + 1;
    Folding folding = {.width = options->fold_width ? min64(options->fold_width, span) : span,
                       .height = options->fold_height ? min64(options->fold_height, span) : span};
    bool folds = folding.width < span || folding.height < span;
    Probe *probes = memory_new(diagram->question_count, sizeof *probes, error);
    bool ok = probes && (!folds || find_firsts(&folding, diagram, error));
    for (size_t index = 0; ok && index < diagram->question_count; index++) {
        const Question *question = &diagram->questions[index];
        probes[index] = (Probe){.kind = question->kind,
                                .taps = question->taps,
                                .tap_count = question->tap_count,
                                .worth = question->worth};
        ok = !folds || fold(&probes[index], &folding, error);
        find_answer_range(&probes[index], rule->states);
    }
    memory_free(folding.first);
    if (ok) return probes;
    probes_destroy(probes, diagram->question_count);
    return NULL;
}

void probes_destroy(Probe *probes, size_t count) {
    for (size_t index = 0; probes && index < count; index++) memory_free(probes[index].own_taps);
    memory_free(probes);
}
