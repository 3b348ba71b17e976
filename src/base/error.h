// Failures and warnings as values. A function that can fail takes an Error last and returns false or NULL.
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

typedef enum ErrorKind {
    ERROR_FAILED,      // anything that callers need not tell apart
    ERROR_MEMORY,      // the budget or the machine ran out
    ERROR_CLOSED_PIPE, // the reader of an output went away
    ERROR_INTERRUPTED, // a signal ended work that has no partial result
    ERROR_USAGE,       // the command line is wrong
} ErrorKind;

enum { ERROR_MESSAGE_SIZE = 2048 };

typedef struct Error {
    ErrorKind kind;
    char message[ERROR_MESSAGE_SIZE]; // lower case, no final stop
} Error;

// These return false, so that a caller can write `return fail(error, ...)`.
bool fail(Error *error, const char *format, ...) PRINTF_LIKE(2);
bool fail_as(Error *error, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3);
// Appends ": " and the description of errno.
bool fail_with_errno(Error *error, const char *format, ...) PRINTF_LIKE(2);
// Puts the place, such as "gun.rle:3: ", before the message of an error that is already set.
bool fail_at(Error *error, const char *format, ...) PRINTF_LIKE(2);

// Warnings are dropped until the host sets a handler.
typedef void WarningHandler(const char *message);
void warning_set_handler(WarningHandler *handler);
void warning(const char *format, ...) PRINTF_LIKE(1);
