// Writes a surveyed rule as a @TABLE, a line for each case in which the cell changes, so that a saved pattern
// can carry its rule. What a case does not ask for is left to the variables a to h.
#include <string.h>

#include "rule/file/transitions.h"
#include "rule/moore.h"
#include "rule/survey/explore.h"

enum { MOST_BYTES = 1 << 20, UNASKED = -1 };

typedef struct TableWriter {
    const Exploration *known;
    const TableNeighborhood *neighborhood;
    const Witness *witness;
    int64_t answers[MAX_STATES + 1];
    StateSet declared; // what the variables stand for now
    Bytes *text;
} TableWriter;

// The smallest that serves. Counts need one that has exactly the survey's cells.
static const TableNeighborhood *choose_neighborhood(const Survey *survey) {
    static const int SMALLEST_FIRST[] = {TABLE_ONE_DIMENSIONAL, TABLE_VON_NEUMANN, TABLE_HEXAGONAL,
                                         TABLE_MOORE};
    unsigned needed = survey_adjacent_cells(survey);
    for (size_t i = 0; needed && i < COUNT_OF(SMALLEST_FIRST); i++) {
        const TableNeighborhood *neighborhood = &TABLE_NEIGHBORHOODS[SMALLEST_FIRST[i]];
        unsigned cells = table_neighbors(neighborhood);
        bool may_have_more = !survey->by_count && cells != MOORE_HEXAGONAL;
        if (cells == needed || (may_have_more && (cells & needed) == needed)) return neighborhood;
    }
    return NULL;
}

static int64_t record_answer(void *context, size_t question) {
    TableWriter *writer = context;
    return writer->answers[question] = writer->witness->answer(writer->witness->context, question);
}

// Both fill in the neighbours' states that are known, and give the set for the others.
static StateSet find_cells(const TableWriter *writer, int *cells) {
    const Survey *survey = writer->known->survey;
    for (int cell = 1; cell < writer->neighborhood->cell_count; cell++)
        for (size_t i = 0; i < survey->tap_count; i++)
            if (survey->taps[i].dx == writer->neighborhood->offsets[cell][0] &&
                survey->taps[i].dy == writer->neighborhood->offsets[cell][1])
                cells[cell] = (int)writer->answers[1 + i];
    StateSet any = {0};
    for (int state = 0; state < survey->states; state++) state_set_add(&any, state);
    return any;
}

static StateSet find_counted_cells(const TableWriter *writer, int *cells) {
    const Survey *survey = writer->known->survey;
    StateSet others = {0};
    int cell = 1;
    for (int state = 0; state < survey->states; state++) {
        int64_t count = writer->answers[state ? (size_t)state : survey_live_question(survey)];
        if (count == UNASKED) state_set_add(&others, state);
        if (count != UNASKED && state == 0) count = (int64_t)survey->tap_count - count;
        for (; count > 0; count--) cells[cell++] = state;
    }
    return others;
}

static bool declare_variables(TableWriter *writer, StateSet set, Error *error) {
    if (memcmp(&set, &writer->declared, sizeof set) == 0) return true;
    writer->declared = set;
    const char *before = "var a={";
    for (int state = 0; state < MAX_STATES; state++) {
        if (!state_set_has(&set, state)) continue;
        if (!bytes_print(writer->text, error, "%s%d", before, state)) return false;
        before = ",";
    }
    bool ok = bytes_print(writer->text, error, "}\n");
    for (int i = 1; ok && i < writer->neighborhood->cell_count - 1; i++)
        ok = bytes_print(writer->text, error, "var %c={a}\n", 'a' + i);
    return ok;
}

static bool write_case(void *context, const Witness *witness, Outcome *outcome, Error *error) {
    TableWriter *writer = context;
    outcome->count = 1;
    outcome->branches[0] = (Branch){0};
    if (writer->text->size > MOST_BYTES) return true;
    writer->witness = witness;
    for (size_t i = 0; i < COUNT_OF(writer->answers); i++) writer->answers[i] = UNASKED;
    int cells[TABLE_MAX_CELLS] = {survey_own_state(witness)}, cell_count = writer->neighborhood->cell_count;
    Decision next =
        draft_decide(writer->known->draft, writer->known->root, &(Witness){record_answer, writer});
    if (next == (Decision)cells[0]) return true;

    for (int cell = 1; cell < cell_count; cell++) cells[cell] = UNASKED;
    StateSet others = (writer->known->survey->by_count ? find_counted_cells : find_cells)(writer, cells);
    bool ok = true;
    for (int cell = 1; ok && cell < cell_count; cell++)
        if (cells[cell] == UNASKED) ok = declare_variables(writer, others, error);
    for (int cell = 0; ok && cell < cell_count; cell++)
        ok = cells[cell] == UNASKED ? bytes_print(writer->text, error, "%c,", 'a' + cell - 1)
                                    : bytes_print(writer->text, error, "%d,", cells[cell]);
    return ok && bytes_print(writer->text, error, "%u\n", next);
}

bool survey_write_table(const Exploration *exploration, const char *name, Bytes *text) {
    const Survey *survey = exploration->survey;
    TableWriter writer = {.known = exploration, .neighborhood = choose_neighborhood(survey), .text = text};
    if (!writer.neighborhood) return true;
    Exploration cases = {.survey = survey, .draft = exploration->draft};
    if (!bytes_print(text, exploration->draft->error,
                     "@RULE %s\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:%s\n", name, survey->states,
                     writer.neighborhood->name, survey->by_count ? "permute" : "none") ||
        !explore(&cases, (Oracle){.decide = write_case, .context = &writer}))
        return false;
    if (!cases.is_complete || text->size > MOST_BYTES) bytes_replace(text, (Bytes){0});
    return true;
}
