#include "format/formats.h"

#include <stdio.h>
#include <string.h>

#include "format/format.h"

enum { KEEPS_EVERYTHING = KEEPS_POSITION | KEEPS_RULE | KEEPS_GENERATION, ANY_STATE = MAX_STATES - 1 };

const FormatTraits FORMATS[FORMAT_COUNT] = {
    [FORMAT_RLE] = {"rle", {"rle"}, rle_read, rle_write, ANY_STATE, KEEPS_EVERYTHING},
    [FORMAT_PLAINTEXT] = {"plaintext", {"cells", "txt"}, plaintext_read, plaintext_write, 1, 0},
    [FORMAT_LIFE_105] = {.name = "life105", .read = life_read},
    [FORMAT_LIFE_106] =
        {"life106", {"lif", "life"}, life_read, life_106_write, 1, KEEPS_POSITION | KEEPS_RULE},
    [FORMAT_MCELL] = {.name = "mcell", .read = mcell_read},
    [FORMAT_MACROCELL] = {"macrocell", {"mc"}, macrocell_read, macrocell_write, ANY_STATE, KEEPS_EVERYTHING},
    [FORMAT_JSON] = {"json", {"json"}, json_read, json_write, ANY_STATE, KEEPS_WHOLE_GRID},
    [FORMAT_CSV] = {"csv", {"csv"}, delimited_read, csv_write, ANY_STATE, KEEPS_WHOLE_GRID},
    [FORMAT_TSV] = {"tsv", {"tsv"}, delimited_read, tsv_write, ANY_STATE, KEEPS_WHOLE_GRID},
    [FORMAT_NUMPY] = {"numpy", {NULL}, delimited_read, numpy_write, ANY_STATE, KEEPS_WHOLE_GRID},
    [FORMAT_DIGITS] = {"digits", {NULL}, digits_read, digits_write, 9, KEEPS_WHOLE_GRID},
    [FORMAT_APGCODE] = {.name = "apgcode", .read = apgcode_read},
    [FORMAT_PNG] = {.name = "png"},
};

const char *format_name(Format format) {
    return FORMATS[format].name;
}

Format format_for_reply(Format format) {
    return FORMATS[format].write ? format : FORMAT_RLE;
}

bool format_keeps_everything(Format format) {
    return (FORMATS[format].keeps & KEEPS_EVERYTHING) == KEEPS_EVERYTHING;
}

static bool find_writable(Span word, bool tries_names, Format *format) {
    for (*format = 0; *format < FORMAT_COUNT; (*format)++) {
        const FormatTraits *traits = &FORMATS[*format];
        if (tries_names && traits->write && span_equals(word, traits->name)) return true;
        for (size_t i = 0; i < COUNT_OF(traits->extensions); i++)
            if (traits->extensions[i] && span_equals(word, traits->extensions[i])) return true;
    }
    return false;
}

enum { CHOICES_SIZE = 256 };

static const char *list_choices(bool as_extensions, char choices[CHOICES_SIZE]) {
    char *end = choices;
    for (const FormatTraits *traits = FORMATS; traits < FORMATS + FORMAT_COUNT; traits++) {
        const char *word = as_extensions ? traits->extensions[0] : traits->name;
        if (!traits->write || !word) continue;
        end += snprintf(end, (size_t)(choices + CHOICES_SIZE - end), "%s%s%s", end == choices ? "" : ", ",
                        as_extensions ? "." : "", word);
    }
    return choices;
}

bool format_from_name(const char *name, Format *format, Error *error) {
    char choices[CHOICES_SIZE];
    return find_writable(span_of(name), true, format) ||
           fail(error, "cannot write the format '%s' (choose from %s)", name, list_choices(false, choices));
}

bool format_is_compressed(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && span_equals(span_of(dot), ".gz");
}

bool format_from_path(const char *path, Format *format, Error *error) {
    Span stem = span_of(path);
    if (format_is_compressed(path)) stem.end -= strlen(".gz");
    Span extension = {stem.end, stem.end};
    while (extension.at > stem.at && !strchr("./", extension.at[-1])) extension.at--;
    bool has_extension = extension.at > stem.at && extension.at[-1] == '.';
    if (has_extension && find_writable(extension, false, format)) return true;
    if (!has_extension && format_is_compressed(path)) {
        *format = FORMAT_RLE;
        return true;
    }
    char choices[CHOICES_SIZE];
    return fail(
        error, "%s: the extension names no pattern format that can be written (use %s, with .gz if you like)",
        path, list_choices(true, choices));
}
