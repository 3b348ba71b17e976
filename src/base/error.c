#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static WarningHandler *warning_handler;

// Goes through a buffer, since an argument may be the old message.
static void set_message(Error *error, ErrorKind kind, const char *tail, const char *format,
                        va_list arguments) {
    char text[ERROR_MESSAGE_SIZE] = "";
    (void)vsnprintf(text, sizeof text, format, arguments);
    size_t length = strlen(text);
    size_t tail_length = strnlen(tail, sizeof text - 1 - length);
    memcpy(text + length, tail, tail_length);
    text[length + tail_length] = '\0';
    memcpy(error->message, text, length + tail_length + 1);
    error->kind = kind;
}

bool fail(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_message(error, ERROR_FAILED, "", format, arguments);
    va_end(arguments);
    return false;
}

bool fail_as(Error *error, ErrorKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_message(error, kind, "", format, arguments);
    va_end(arguments);
    return false;
}

bool fail_with_errno(Error *error, const char *format, ...) {
    int code = errno;
    char cause[256] = ": ";
    if (strerror_r(code, cause + 2, sizeof cause - 2) != 0)
        (void)snprintf(cause, sizeof cause, ": error %d", code);
    ErrorKind kind = code == EPIPE ? ERROR_CLOSED_PIPE : code == ENOMEM ? ERROR_MEMORY : ERROR_FAILED;
    va_list arguments;
    va_start(arguments, format);
    set_message(error, kind, cause, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_at(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_message(error, error->kind, error->message, format, arguments);
    va_end(arguments);
    return false;
}

void warning_set_handler(WarningHandler *handler) {
    warning_handler = handler;
}

void warning(const char *format, ...) {
    if (!warning_handler) return;
    Error text;
    va_list arguments;
    va_start(arguments, format);
    set_message(&text, ERROR_FAILED, "", format, arguments);
    va_end(arguments);
    warning_handler(text.message);
}
