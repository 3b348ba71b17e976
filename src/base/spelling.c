#include "base/spelling.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <strings.h>

#include "base/number.h"

enum { LONGEST_WORD = 63, SHORTEST_PREFIX = 3 };

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

int spelling_distance(const char *word, const char *name) {
    int64_t rows = (int64_t)strlen(word), columns = (int64_t)strlen(name);
    if (rows > LONGEST_WORD || columns > LONGEST_WORD) return SPELLING_UNLIKE;

    // edits[i][j] turns the first i letters of the word into the first j of the name.
    uint8_t edits[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int64_t i = 0; i <= rows; i++) {
        for (int64_t j = 0; j <= columns; j++) {
            int64_t best = i + j;
            if (i > 0 && j > 0)
                best = min64(min64(edits[i - 1][j], edits[i][j - 1]) + 1,
                             edits[i - 1][j - 1] + !same_letter(word[i - 1], name[j - 1]));
            if (i > 1 && j > 1 && same_letter(word[i - 1], name[j - 2]) &&
                same_letter(word[i - 2], name[j - 1]))
                best = min64(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = (uint8_t)best;
        }
    }
    int64_t shorter = min64(rows, columns);
    bool is_prefix = shorter >= SHORTEST_PREFIX && strncasecmp(word, name, (size_t)shorter) == 0;
    return is_prefix || edits[rows][columns] <= (shorter + 1) / 3 ? edits[rows][columns] : SPELLING_UNLIKE;
}
