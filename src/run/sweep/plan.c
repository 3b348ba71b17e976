#include "run/sweep/plan.h"

#include <inttypes.h>

#include "base/memory.h"
#include "pattern/bits.h"

void plan_destroy(Plan *plan) {
    for (size_t i = 0; i < plan->rules.count; i++) rule_release(plan->rules.entries[i].rule);
    memory_free(plan->rules.entries);
    memory_free(plan->seeds.entries);
    *plan = (Plan){0};
}

static bool add_entry(Plan *plan, PlanList *list, PlanEntry entry, Uint128 count, Error *error) {
    const PlanList *other = list == &plan->rules ? &plan->seeds : &plan->rules;
    if (count + (uint64_t)list->total > (uint64_t)(PLAN_MAX_RUNS / max64(other->total, 1)))
        return fail(error, "the sweep would pass the limit of %" PRId64 " runs", PLAN_MAX_RUNS);
    if (!RESERVE(list->entries, list->capacity, list->count + 1, error)) return false;
    entry.start = list->total;
    list->entries[list->count++] = entry;
    list->total += (int64_t)count;
    return true;
}

bool plan_add_rule(Plan *plan, Rule *rule, const char *spelling, Error *error) {
    if (!add_entry(plan, &plan->rules, (PlanEntry){.rule = rule, .spelling = spelling}, 1, error))
        return false;
    rule_retain(rule);
    return true;
}

static bool read_end(const Rule *rule, bool as_counts, Isotropic *bits, Error *error) {
    MooreTable table;
    *bits = (Isotropic){rule->life_like.birth, rule->life_like.survival};
    return as_counts || (moore_table_of_rule(rule, &table) && isotropic_of_table(&table, bits)) ||
           fail(error, "%s cannot end a range of rules: it is neither Life-like nor isotropic", rule->name);
}

bool plan_add_rule_range(Plan *plan, const Rule *lowest, const Rule *highest, Error *error) {
    PlanEntry entry = {.is_life_like = lowest->is_life_like && highest->is_life_like};
    Isotropic most;
    if (!read_end(lowest, entry.is_life_like, &entry.lowest, error) ||
        !read_end(highest, entry.is_life_like, &most, error))
        return false;
    if ((entry.lowest.birth & ~most.birth) || (entry.lowest.survival & ~most.survival))
        return fail(
            error,
            "no rule lies between %s and %s: the second must have every birth and survival of the first",
            lowest->name, highest->name);
    entry.optional = (Isotropic){most.birth ^ entry.lowest.birth, most.survival ^ entry.lowest.survival};
    uint64_t choices = bits_count(entry.optional.birth) + bits_count(entry.optional.survival);
    return add_entry(plan, &plan->rules, entry, (Uint128)1 << choices, error);
}

bool plan_add_seeds(Plan *plan, int64_t first, int64_t last, Error *error) {
    return add_entry(plan, &plan->seeds, (PlanEntry){.first_seed = first},
                     (Uint128)((Int128)last - first + 1), error);
}

int64_t plan_runs(const Plan *plan) {
    return plan->rules.total * plan->seeds.total;
}

static const PlanEntry *find_entry(const PlanList *list, int64_t number) {
    size_t low = 0, high = list->count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(list->entries[middle].start <= number ? &low : &high) = middle;
    }
    return &list->entries[low];
}

// Uses up one bit of `choices` for each optional bit, lowest first.
static uint64_t choose(uint64_t optional, uint64_t *choices) {
    uint64_t chosen = 0;
    for (; optional; optional &= optional - 1, *choices >>= 1)
        if (*choices & 1) chosen |= optional & -optional;
    return chosen;
}

static Rule *rule_in_range(const PlanEntry *range, uint64_t choices, Error *error) {
    Isotropic bits = range->lowest;
    bits.survival |= choose(range->optional.survival, &choices);
    bits.birth |= choose(range->optional.birth, &choices);
    if (range->is_life_like)
        return rule_from_life_like((LifeLike){(uint16_t)bits.birth, (uint16_t)bits.survival}, error);
    MooreTable table;
    isotropic_to_table(bits, &table);
    return rule_from_moore_table(&table, error);
}

bool plan_run(const Plan *plan, int64_t number, PlannedRun *run, Error *error) {
    int64_t rule_number = number / plan->seeds.total, seed_number = number % plan->seeds.total;
    const PlanEntry *rules = find_entry(&plan->rules, rule_number),
                    *seeds = find_entry(&plan->seeds, seed_number);
    run->number = number;
    run->entry = (size_t)(rules - plan->rules.entries);
    run->seed = seeds->first_seed + (seed_number - seeds->start);
    run->rule = rules->rule ? rule_retain(rules->rule)
                            : rule_in_range(rules, (uint64_t)(rule_number - rules->start), error);
    if (run->rule) run->spelling = rules->rule ? rules->spelling : run->rule->name;
    return run->rule != NULL;
}
