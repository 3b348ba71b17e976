#include "kernel/life_like.h"

LifeTerms life_terms(LifeLike rule, bool inverts_input, bool inverts_output) {
    LifeTerms terms = {.is_conway = true};
    for (int count = 0; count <= 8; count++) {
        int if_dead = (inverts_input ? rule.survival >> (8 - count) : rule.birth >> count) & 1;
        int if_alive = (inverts_input ? rule.birth >> (8 - count) : rule.survival >> count) & 1;
        terms.term[count] =
            (uint8_t)((if_dead | if_alive << 1) ^ (inverts_output ? TERM_ALWAYS : TERM_NEVER));
        terms.is_conway &= terms.term[count] == (count == 3   ? TERM_ALWAYS
                                                 : count == 2 ? TERM_IF_ALIVE
                                                              : TERM_NEVER);
    }
    // From values by count to terms: the Möbius transform.
    for (int bit = 1; bit <= 8; bit *= 2)
        for (int count = 0; count <= 8; count++)
            if (count & bit) terms.term[count] ^= terms.term[count ^ bit];
    return terms;
}
