// Kernels against a cell-by-cell reading of random diagrams, which reach shapes that no notation makes.
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include "base/memory.h"
#include "kernel/draw.h"
#include "kernel/isa.h"
#include "kernel/kernel.h"

#include <cmocka.h>

enum { MOST_QUESTIONS = 5, MOST_NODES = 2000, MOST_BRANCHES = 5, MOST_RANGE = 9, SEED = 77 };

static Error error;
static uint64_t rolls;

static int64_t roll(int64_t sides) {
    return (int64_t)(random_at(1, rolls++) % (uint64_t)sides);
}

typedef struct RandomRule {
    Rule rule;
    Question questions[MOST_QUESTIONS];
    Tap taps[MOST_QUESTIONS][(2 * MOST_RANGE + 1) * (2 * MOST_RANGE + 1)];
    DiagramNode nodes[MOST_NODES];
    Branch branches[MOST_NODES * MOST_BRANCHES];
} RandomRule;

static int32_t weight_in_shape(int64_t shape, int range, int dx, int dy) {
    switch (shape) {
    case 0: return 1;
    case 1: return abs(dx) + abs(dy) <= range;
    case 2: return abs(dx - dy) <= range;
    case 3: return (dx + dy) & 1;
    case 4: return (range + 1 - abs(dx)) * (range + 1 - abs(dy));
    case 5: return roll(2 * range + 1) ? 0 : (int32_t)roll(7) - 3;
    default: return (int32_t)roll(255) - 127;
    }
}

static void invent_question(Question *question, Tap *taps, int states, int range) {
    *question = (Question){.kind = roll(6) ? QUESTION_SUM : QUESTION_TRIANGULAR_SUM, .taps = taps};
    int64_t shape = roll(10), worths = shape >= 7 ? states : roll(3) ? 2 : 16;
    for (int state = 0; state < states; state++) question->worth[state] = (uint8_t)roll(worths);
    if (shape >= 7) taps[question->tap_count++] = (Tap){(int16_t)(roll(3) - 1), (int16_t)(roll(3) - 1), 1};
    for (int dy = -range; shape < 7 && dy <= range; dy++) {
        for (int dx = -range; dx <= range; dx++) {
            int32_t weight = weight_in_shape(shape, range, dx, dy);
            if (weight) taps[question->tap_count++] = (Tap){(int16_t)dx, (int16_t)dy, weight};
        }
    }
}

// An answer for random cells, so that cuts fall where answers do.
static int64_t likely_answer(const Question *question, int states) {
    int64_t answer = question->kind == QUESTION_DRAW ? roll(UINT32_MAX) : 0;
    for (size_t tap = 0; tap < question->tap_count; tap++)
        answer += (int64_t)question->taps[tap].weight * question->worth[roll(states)];
    return answer;
}

static int by_limit(const void *a, const void *b) {
    return (((const Branch *)a)->up_to > ((const Branch *)b)->up_to) -
           (((const Branch *)a)->up_to < ((const Branch *)b)->up_to);
}

static void invent_node(RandomRule *random) {
    Diagram *diagram = &random->rule.diagram;
    int64_t earlier = (int64_t)diagram->node_count;
    DiagramNode *node = &diagram->nodes[diagram->node_count++];
    *node = (DiagramNode){(uint32_t)roll((int64_t)diagram->question_count), (uint32_t)diagram->branch_count,
                          2 + (uint32_t)roll(MOST_BRANCHES - 1)};
    Branch *branches = &diagram->branches[node->first_branch];
    for (uint32_t index = 0; index < node->branch_count; index++) {
        branches[index].up_to =
            index ? likely_answer(&diagram->questions[node->question], random->rule.states) : INT64_MAX;
        branches[index].next =
            (Decision)(earlier && roll(2) ? MAX_STATES + earlier - 1 - roll(min64(earlier, 4))
                                          : roll(random->rule.states));
    }
    qsort(branches, node->branch_count, sizeof *branches, by_limit);
    diagram->branch_count += node->branch_count;
    diagram->root = (Decision)(MAX_STATES + earlier);
}

static Rule *invent_rule(int range, int64_t nodes) {
    static RandomRule random;
    static const int STATES[] = {2, 2, 3, 4, 7, 256};
    Rule *rule = &random.rule;
    *rule = (Rule){
        .references = 1, .states = STATES[roll(COUNT_OF(STATES))], .range = range, .has_chance = !roll(3)};
    rule->diagram = (Diagram){random.questions, random.nodes, random.branches,
                              .question_count = 2 + (size_t)roll(MOST_QUESTIONS - 1)};
    for (size_t index = 0; index < rule->diagram.question_count; index++)
        invent_question(&random.questions[index], random.taps[index], rule->states, range);
    if (rule->has_chance) random.questions[0] = (Question){.kind = QUESTION_DRAW};
    while (nodes--) invent_node(&random);
    return rule;
}

static int read_diagram(const Diagram *diagram, const Block *cells, int64_t x, int64_t y, Place place) {
    Decision decision = diagram->root;
    while (!decision_is_state(decision)) {
        const DiagramNode *node = &diagram->nodes[decision - MAX_STATES];
        const Question *question = &diagram->questions[node->question];
        int64_t answer = question->kind == QUESTION_DRAW
                             ? draw_at(draw_row_key(SEED, place.generation, place.y), place.x)
                             : 0;
        int64_t down = question->kind == QUESTION_TRIANGULAR_SUM && ((place.x + place.y) & 1) ? -1 : 1;
        for (size_t index = 0; index < question->tap_count; index++) {
            Tap tap = question->taps[index];
            answer += (int64_t)tap.weight * question->worth[block_get(cells, x + tap.dx, y + down * tap.dy)];
        }
        decision = diagram_follow(diagram, node, answer);
    }
    return (int)decision;
}

static void fill_at_random(Block *cells, int states) {
    for (int64_t y = 0; y < cells->height; y++)
        for (int64_t x = 0; x < cells->width; x++) block_set(cells, x, y, (int)roll(states));
}

// The cells of `area` in `to` are the next generation of those in `from`. `place` is that of the area.
static void expect_step(const Rule *rule, const Block *from, const Block *to, Rect area, Place place) {
    for (int64_t y = 0; y < area.height; y++)
        for (int64_t x = 0; x < area.width; x++)
            assert_int_equal(block_get(to, area.x + x, area.y + y),
                             read_diagram(&rule->diagram, from, area.x + x, area.y + y,
                                          (Place){place.x + x, place.y + y, place.generation}));
}

static void check_patch(Kernel *kernel, const Rule *rule, Place place) {
    Rect area = {64, PATCH_SLACK_WORDS + MOST_RANGE, 1 + roll(roll(4) ? 70 : 600), 1 + roll(5)};
    Block from, to;
    assert_true(block_create(&from, area.width + 128, area.height + 2 * area.y,
                             planes_for_states(rule->states), &error));
    assert_true(block_create(&to, from.width, from.height, from.planes, &error));
    Block middle = from;
    middle.words = block_row(&from, 0, PATCH_SLACK_WORDS);
    middle.height -= 2 * (int64_t)PATCH_SLACK_WORDS;
    fill_at_random(&middle, rule->states);

    Patch patch = {
        .from = block_row(&from, 0, area.y) + 1,
        .to = block_row(&to, 0, area.y) + 1,
        .stride = from.stride,
        .plane_stride = from.plane_stride,
        .width = area.width,
        .rows = area.height,
        .place = place,
    };
    Scratch *scratch = scratch_create(kernel, from.stride, area.height, &error);
    assert_true(scratch && kernel_step(kernel, &patch, scratch, &error));
    expect_step(rule, &from, &to, area, place);
    scratch_destroy(scratch);
    block_destroy(&from);
    block_destroy(&to);
}

static void check_window(Kernel *kernel, const Rule *rule, Place place) {
    static Window before, after;
    int side = 24 + 8 * (int)roll(3), range = rule->range;
    Block from = {before.rows[0], side, side, planes_for_states(rule->states), 1, WINDOW_SIDE}, to = from;
    fill_at_random(&from, rule->states);
    after = before;
    to.words = after.rows[0];
    Scratch *scratch = scratch_create(kernel, 1, WINDOW_SIDE, &error);
    assert_true(scratch && kernel_step_window(kernel, &after, side, side, 1, place, scratch, &error));
    expect_step(rule, &from, &to, (Rect){range, range, side - 2 * range, side - 2 * range},
                (Place){place.x + range, place.y + range, place.generation});
    scratch_destroy(scratch);
}

static void check_rule(Rule *rule) {
    for (int isa = 0; isa_available(isa); isa++) {
        isa_use(isa_available(isa));
        Kernel *kernel = kernel_create(rule, &(KernelOptions){.seed = SEED}, &error);
        assert_non_null(kernel);
        Place place = {roll(200) - 150, roll(200) - 100, roll(1000)};
        check_patch(kernel, rule, place);
        check_window(kernel, rule, place);
        kernel_destroy(kernel);
    }
    assert_int_equal(memory_in_use(), 0);
}

static void small_sums_are_added_by_gates(void **unused) {
    (void)unused;
    for (int trial = 0; trial < 150; trial++) check_rule(invent_rule(1 + (int)roll(2), 1 + roll(12)));
}

static void wide_sums_are_added_by_stencils(void **unused) {
    (void)unused;
    for (int trial = 0; trial < 60; trial++)
        check_rule(invent_rule(3 + (int)roll(MOST_RANGE - 2), 1 + roll(5)));
}

static void large_diagrams_are_walked(void **unused) {
    (void)unused;
    for (int trial = 0; trial < 6; trial++) check_rule(invent_rule(1, MOST_NODES));
}

// Worked out by a separate program. Users' results depend on these.
static void a_seed_always_gives_the_same_draws(void **unused) {
    (void)unused;
    assert_int_equal(draw_at(draw_row_key(0, 0, 0), 0), 0x7d01e59e);
    assert_int_equal(draw_at(draw_row_key(7, 1000, -3), -5), 0xa8e6f2f1);
    assert_int_equal(draw_at(draw_row_key(7, 1000, -3), 1000000000000), 0x6d8cafab);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_sums_are_added_by_gates),
        cmocka_unit_test(wide_sums_are_added_by_stencils),
        cmocka_unit_test(large_diagrams_are_walked),
        cmocka_unit_test(a_seed_always_gives_the_same_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
