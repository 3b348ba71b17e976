#include "rule/oracle.h"

#include <string.h>

void diagram_decide(const Diagram *diagram, const Witness *witness, Outcome *outcome) {
    Decision decision = diagram->root;
    while (!decision_is_state(decision)) {
        const DiagramNode *node = &diagram->nodes[decision - MAX_STATES];
        if (diagram->questions[node->question].kind == QUESTION_DRAW) {
            outcome->count = node->branch_count;
            memcpy(outcome->branches, &diagram->branches[node->first_branch],
                   outcome->count * sizeof(Branch));
            return;
        }
        decision = diagram_follow(diagram, node, witness->answer(witness->context, node->question));
    }
    outcome->count = 1;
    outcome->branches[0] = (Branch){INT64_MAX, decision};
}
