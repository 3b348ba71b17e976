#include "base/utf8.h"

#include <stdio.h>
#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xfffd };

size_t utf8_decode(const char *text, size_t size, uint32_t *code) {
    static const uint32_t least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *code = bytes[0];
    if (*code < 0x80) return 1;
    size_t length = *code >= 0xf0 ? 4 : *code >= 0xe0 ? 3 : 2;
    if (*code < 0xc0 || *code >= 0xf8 || length > size) return 0;
    *code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        *code = *code << 6 | (bytes[i] & 0x3fU);
    }
    bool is_surrogate = *code >= 0xd800 && *code < 0xe000;
    return *code < least_of_length[length] || *code > 0x10ffff || is_surrogate ? 0 : length;
}

size_t plain_text_length(const char *text, size_t size) {
    size_t length = 0;
    while (length < size && text[length] >= ' ' && text[length] <= '~' && text[length] != '"' &&
           text[length] != '\\')
        length++;
    return length;
}

size_t json_quote(const char *text, size_t size, char *quoted) {
    char *end = quoted;
    *end++ = '"';
    for (size_t at = 0; at < size;) {
        size_t plain = plain_text_length(text + at, size - at);
        memcpy(end, text + at, plain);
        end += plain, at += plain;
        if (at == size) break;
        uint32_t code;
        size_t length = utf8_decode(text + at, size - at, &code);
        if (length == 0 || is_control_character(code)) {
            end +=
                snprintf(end, sizeof "\\u0000", "\\u%04x", length ? (uint16_t)code : REPLACEMENT_CHARACTER);
        } else {
            if (code == '"' || code == '\\') *end++ = '\\';
            memcpy(end, text + at, length);
            end += length;
        }
        at += length ? length : 1;
    }
    *end++ = '"';
    return (size_t)(end - quoted);
}
