#include "rule/scanner.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/span.h"

enum { MOST_QUOTED = 120 };

char scanner_peek(const Scanner *scanner) {
    char next = *scanner->at;
    return next >= 'A' && next <= 'Z' ? (char)(next - 'A' + 'a') : next;
}

bool scanner_at_digit(const Scanner *scanner) {
    return is_digit(*scanner->at);
}

bool scanner_at_end(const Scanner *scanner) {
    return *scanner->at == 0;
}

bool scanner_accept(Scanner *scanner, const char *word) {
    size_t length = strlen(word);
    if (strncasecmp(scanner->at, word, length) != 0) return false;
    scanner->at += length;
    return true;
}

bool scanner_expect(Scanner *scanner, const char *word) {
    return scanner_accept(scanner, word) || scanner_fail(scanner, "\"%s\"", word);
}

bool scanner_expect_end(Scanner *scanner) {
    return scanner_at_end(scanner) || scanner_fail(scanner, "the end of the rule");
}

bool scanner_number(Scanner *scanner, const char *what, int64_t lowest, int64_t highest, int64_t *number) {
    Span digits = {scanner->at, scanner->at + strspn(scanner->at, "0123456789")};
    int64_t value = span_take_digits(&digits);
    if (scanner_at_digit(scanner) && value >= lowest && value <= highest) {
        scanner->at = digits.end;
        *number = value;
        return true;
    }
    return scanner_fail(scanner, "%s from %" PRId64 " to %" PRId64, what, lowest, highest);
}

bool scanner_refuse(const Scanner *scanner, const char *reason) {
    return fail(scanner->error, "bad rule \"%.*s%s\": %s", MOST_QUOTED, scanner->text,
                strlen(scanner->text) > MOST_QUOTED ? "..." : "", reason);
}

bool scanner_fail(const Scanner *scanner, const char *format, ...) {
    char expected[256], reason[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(expected, sizeof expected, format, arguments);
    va_end(arguments);
    size_t place = (size_t)(scanner->at - scanner->text) + 1;
    unsigned char found = (unsigned char)*scanner->at;
    if (found == 0)
        snprintf(reason, sizeof reason, "expected %s at the end", expected);
    else if (found < ' ' || found > '~')
        snprintf(reason, sizeof reason, "expected %s at character %zu, not byte 0x%02x", expected, place,
                 found);
    else
        snprintf(reason, sizeof reason, "expected %s at character %zu, not '%c'", expected, place, found);
    return scanner_refuse(scanner, reason);
}
