// Text from outside, which may hold any bytes.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define UTF8_REPLACEMENT "\xef\xbf\xbd" // U+FFFD

// The length of the character that `text` starts with, or 0 if it is not valid UTF-8. `size` is at least 1.
size_t utf8_decode(const char *text, size_t size, uint32_t *code);

static inline bool utf8_is_continuation(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

// How many bytes at the start are printable ASCII that no quoting would change.
size_t plain_text_length(const char *text, size_t size);

static inline bool is_control_character(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0);
}

// The most that json_quote writes.
static inline size_t json_quoted_size(size_t size) {
    return 6 * size + 3;
}

// Writes a JSON string and gives its length. Invalid bytes become U+FFFD, and no control character stays raw.
size_t json_quote(const char *text, size_t size, char *quoted);
