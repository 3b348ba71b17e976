#include "base/number.h"

#include <string.h>

char *uint128_to_text(Uint128 value, char text[UINT128_TEXT_SIZE]) {
    char *digit = text + UINT128_TEXT_SIZE - 1;
    *digit = '\0';
    for (; value > UINT64_MAX; value /= 10) *--digit = (char)('0' + (int)(value % 10));
    uint64_t rest = (uint64_t)value; // 128-bit division is slow
    do *--digit = (char)('0' + rest % 10);
    while (rest /= 10);
    return memmove(text, digit, (size_t)(text + UINT128_TEXT_SIZE - digit));
}
