#include "frame/writer/numbering.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { FOLDER_DIGITS = 6, MOST_DIGITS = 19 };

static const char *last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *name = last_name(path), *dot = strrchr(name + strspn(name, "."), '.');
    return dot ? dot : "";
}

// Any other percent sign is just a character, also the one of "50%done.png".
static const char *find_place(const char *name) {
    for (const char *place = name; (place = strchr(place, '%')); place++) {
        size_t digits = strspn(place + 1, "0123456789");
        if (digits <= 2 && place[1 + digits] == 'd' &&
            (place[1] == '0' || !isalpha((unsigned char)place[2 + digits])))
            return place;
    }
    return NULL;
}

bool numbering_applies(const char *path) {
    const char *extension = path_extension(path);
    return !*extension || (strcasecmp(extension, ".png") == 0 && find_place(last_name(path)));
}

bool numbering_parse(Numbering *numbering, const char *path, Error *error) {
    if (strlen(path) + 2 * MOST_DIGITS >= PATH_MAX)
        return fail(error, "cannot write %.100s...: the path is too long", path);
    const char *place = *path_extension(path) ? find_place(last_name(path)) : NULL;
    if (place) {
        (void)snprintf(numbering->before, PATH_MAX, "%.*s", (int)(place - path), path);
        numbering->digits = (int)strtol(place + 1, NULL, 10);
        numbering->after = strchr(place, 'd') + 1;
    } else {
        (void)snprintf(numbering->before, PATH_MAX, "%s%sframe_", path, *last_name(path) ? "/" : "");
        numbering->digits = FOLDER_DIGITS;
        numbering->after = ".png";
    }
    numbering->folder_length = (int)(last_name(numbering->before) - numbering->before);
    if (numbering->digits > MOST_DIGITS || find_place(numbering->after))
        return fail(error, "cannot write frames to %s: it must have one number, of at most %d digits", path,
                    MOST_DIGITS);
    return true;
}

void numbering_path(const Numbering *numbering, int64_t number, char path[PATH_MAX]) {
    char *end = stpcpy(path, numbering->before);
    (void)snprintf(end, (size_t)(path + PATH_MAX - end), "%0*" PRId64 "%s", numbering->digits, number,
                   numbering->after);
}

int64_t numbering_number(const Numbering *numbering, const char *name) {
    size_t before = strlen(numbering->before + numbering->folder_length), length = strlen(name);
    size_t around = before + strlen(numbering->after);
    if (length <= around || length - around > MOST_DIGITS) return -1;
    char digits[MOST_DIGITS + 1] = "", path[PATH_MAX];
    memcpy(digits, name + before, length - around);
    int64_t number = strtoll(digits, NULL, 10);
    numbering_path(numbering, number, path);
    return number >= 0 && strcmp(path + numbering->folder_length, name) == 0 ? number : -1;
}
