// What only C can see of rules: their traits, their tables, and what happens when memory runs out.
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include "base/bytes.h"
#include "base/memory.h"
#include "rule/moore.h"
#include "rule/parse.h"
#include "rule/survey/survey.h"
#include "support/plain_world.h"

#include <cmocka.h>

static Error error;
static PlainRule plain;

static Rule *try_parse(const char *text) {
    bool is_file = text[0] == '@';
    return rule_parse(is_file ? "Plain" : text, &(RuleOrigin){.embedded = is_file ? text : NULL}, NULL,
                      &error);
}

static Rule *parse(const char *text) {
    Rule *rule = try_parse(text);
    if (!rule) fail_msg("%s", error.message);
    return rule;
}

static void life_is_life_like_however_it_is_written(void **state) {
    (void)state;
    static const char *const SPELLINGS[] = {
        "B3/S23",
        "23/3/2",
        "1,3,3,3,4",
        "R1,C2,S2-3,B3,N@FF",
        "R1,C0,S4,6,B6,NW222202222",
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
        ("@RULE "
         "Plain\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:"
         "permute\n0111000001\n1110000001\n1111000001\n"
         "var a={0,1}\nvar b={a}\nvar c={a}\nvar d={a}\nvar e={a}\nvar f={a}\nvar g={a}\nvar "
         "h={a}\n1,a,b,c,d,e,f,g,h,0\n")};
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        Rule *rule = parse(SPELLINGS[i]);
        assert_true(rule->is_life_like);
        assert_int_equal(rule->life_like.birth, 1 << 3);
        assert_int_equal(rule->life_like.survival, 1 << 2 | 1 << 3);
        rule_release(rule);
    }
}

static void empty_space_has_its_fate(void **state) {
    (void)state;
    static const struct {
        const char *text;
        Background background;
    } CASES[] = {{"B3/S238", BACKGROUND_DEAD},  {"B0/S7", BACKGROUND_STROBING},
                 {"B0/S8", BACKGROUND_ALIVE},   {"B0/S6H", BACKGROUND_ALIVE},
                 {"ECA1", BACKGROUND_STROBING}, {"R2,C0,S24,B0", BACKGROUND_ALIVE},
                 {"/0/3", BACKGROUND_RESTLESS}, {"R1,C0,S,B8,NW111101111,10", BACKGROUND_STROBING}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Rule *rule = parse(CASES[i].text);
        assert_int_equal(rule->background, CASES[i].background);
        rule_release(rule);
    }
}

static void tables_and_names_go_both_ways(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 200; seed++) {
        plain_rule_random(&plain, (PlainFamily)(seed % PLAIN_ELEMENTARY), seed);
        Rule *rule = plain_parse(&plain);
        MooreTable table;
        assert_true(moore_table_of_rule(rule, &table));
        assert_memory_equal(table.next, plain.lives, sizeof table.next);
        Rule *made = rule_from_moore_table(&table, &error), *reread = parse(made->name);
        assert_true(moore_table_of_rule(reread, &table));
        assert_memory_equal(table.next, plain.lives, sizeof table.next);
        if (plain.family == PLAIN_ISOTROPIC) assert_string_equal(made->name, rule->name);
        rule_release(reread);
        rule_release(made);
        rule_release(rule);
    }
}

static void later_colors_win_and_gradients_span_the_live_states(void **state) {
    (void)state;
    Rule *rule = parse("@RULE Plain\n@COLORS\n1 9 9 9\n0 0 0 200 100 0\n2 1 2 3 a remark\n77 1 1 1\n"
                       "@TABLE\nn_states:6\nneighborhood:Moore\nsymmetries:none\n");
    const RuleColor expected[] = {
        {0}, {true, 0, 0, 0}, {true, 1, 2, 3}, {true, 100, 50, 0}, {true, 150, 75, 0}, {true, 200, 100, 0}};
    assert_memory_equal(rule->colors, expected, sizeof expected);
    rule_release(rule);
}

// The variables a and b stand for any live state, and c to g for any state.
static char *pairs_table(int states, const char *transition) {
    Bytes text = {0};
    assert_true(bytes_print(
        &text, &error, "@RULE Plain\n@TABLE\nn_states:%d\nneighborhood:Moore\nsymmetries:permute\nvar a={1",
        states));
    for (int i = 2; i < states; i++) assert_true(bytes_print(&text, &error, ",%d", i));
    assert_true(bytes_print(&text, &error,
                            "}\nvar b={a}\nvar c={0,a}\nvar d={c}\nvar e={c}\nvar f={c}\nvar g={c}\n%s\n",
                            transition));
    return text.data;
}

static int64_t answer_from_list(void *context, size_t question) {
    return ((const int *)context)[question];
}

static void a_table_with_a_vast_diagram_is_searched_instead(void **state) {
    (void)state;
    char *text = pairs_table(60, "c,a,a,b,b,d,e,f,g,b");
    Rule *rule = parse(text);
    assert_non_null(rule->oracle.decide);
    int cases[][10] = {
        {7, 50, 3, 0, 9, 50, 0, 9, 1, 9}, {7, 50, 3, 0, 9, 50, 0, 8, 1, 7}, {0, 4, 4, 0, 4, 0, 0, 4, 0, 4}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Outcome outcome;
        assert_true(rule->oracle.decide(rule->oracle.context, &(Witness){answer_from_list, cases[i]},
                                        &outcome, &error));
        assert_int_equal(outcome.branches[0].next, cases[i][9]);
    }
    rule_release(rule);
    memory_free(text);
}

static void a_table_past_the_limit_is_refused(void **state) {
    (void)state;
    char *text = pairs_table(256, "c,a,a,b,b,c,e,f,g,b");
    assert_null(try_parse(text));
    assert_non_null(strstr(error.message, ":13: the table is too large"));
    memory_free(text);
}

static bool count_dead_neighbors(void *context, const Witness *witness, Outcome *outcome, Error *unused) {
    (void)unused;
    const Survey *survey = context;
    outcome->count = 1;
    outcome->branches[0] = (Branch){INT64_MAX, (Decision)(survey_count(survey, witness, 0) % survey->states)};
    return true;
}

static void release_nothing(void *context) {
    (void)context;
}

// The families of the plain stepper, and then surveys that end as a table and as an HROT rule.
static Rule *make_rule(int kind) {
    if (kind < PLAIN_FAMILIES) return try_parse(plain.text);
    Tap taps[] = {{0, -1, 1}, {-1, 0, 1}, {1, 0, 1}, {0, kind == PLAIN_FAMILIES ? 1 : 2, 1}};
    Survey survey = {kind == PLAIN_FAMILIES ? 4 : 2, true, '@', taps, COUNT_OF(taps), false};
    return survey_create_rule(&survey, (Oracle){count_dead_neighbors, release_nothing, &survey}, &error);
}

static void each_allocation_can_fail(void **state) {
    (void)state;
    size_t in_use = memory_in_use();
    for (int kind = 0; kind < PLAIN_FAMILIES + 2; kind++) {
        plain_rule_random(&plain, (PlainFamily)(kind % PLAIN_FAMILIES), 5);
        for (long successes = 0, is_done = false; !is_done; successes++) {
            memory_inject_failure(successes);
            Rule *rule = make_rule(kind);
            is_done = memory_failure_is_pending();
            memory_inject_failure(-1);
            assert_int_equal(rule != NULL, is_done);
            if (!rule) assert_int_equal(error.kind, ERROR_MEMORY);
            rule_release(rule);
            assert_int_equal(memory_in_use(), in_use);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(life_is_life_like_however_it_is_written),
        cmocka_unit_test(empty_space_has_its_fate),
        cmocka_unit_test(tables_and_names_go_both_ways),
        cmocka_unit_test(later_colors_win_and_gradients_span_the_live_states),
        cmocka_unit_test(a_table_with_a_vast_diagram_is_searched_instead),
        cmocka_unit_test(a_table_past_the_limit_is_refused),
        cmocka_unit_test(each_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
