// Reads a rule string, and says where it goes wrong. Letters match in either case.
#pragma once

#include <stdint.h>

#include "base/error.h"

typedef struct Scanner {
    const char *text, *at;
    Error *error;
} Scanner;

// The next character, with a letter in lower case.
char scanner_peek(const Scanner *scanner);
bool scanner_at_digit(const Scanner *scanner);
bool scanner_at_end(const Scanner *scanner);

// Moves past `word` if it comes next.
bool scanner_accept(Scanner *scanner, const char *word);

// These fail with a message that quotes the rule and its offending character.
bool scanner_expect(Scanner *scanner, const char *word);
bool scanner_expect_end(Scanner *scanner);
// `what` is such as "a range".
bool scanner_number(Scanner *scanner, const char *what, int64_t lowest, int64_t highest, int64_t *number);
// Says what was expected at the next character.
bool scanner_fail(const Scanner *scanner, const char *format, ...) PRINTF_LIKE(2);
// Gives a reason that has no one place.
bool scanner_refuse(const Scanner *scanner, const char *reason);
