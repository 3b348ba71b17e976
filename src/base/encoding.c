#include "base/encoding.h"

#include <stdint.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/utf8.h"

enum { SAMPLE_SIZE = 4096, UTF8_MAX_SIZE = 4, END_OF_FILE_MARK = 0x1a, REPLACEMENT_CHARACTER = 0xfffd };

static bool starts_with(const Bytes *bytes, const char *magic) {
    return bytes->size >= strlen(magic) && memcmp(bytes->data, magic, strlen(magic)) == 0;
}

bool encoding_is_gzip(const Bytes *bytes) {
    return starts_with(bytes, "\x1f\x8b");
}

bool encoding_is_png(const Bytes *bytes) {
    return starts_with(bytes, "\x89PNG\r\n\x1a\n");
}

// Reads characters of `width` bytes a unit.
typedef struct UnitStream {
    const unsigned char *at, *end;
    int width;
    bool is_big_endian;
} UnitStream;

static uint32_t peek_unit(const UnitStream *units) {
    if (units->end - units->at < units->width) return REPLACEMENT_CHARACTER;
    uint32_t unit = 0;
    for (int i = 0; i < units->width; i++)
        unit = unit << 8 | units->at[units->is_big_endian ? i : units->width - 1 - i];
    return unit;
}

static uint32_t take_unit(UnitStream *units) {
    uint32_t unit = peek_unit(units);
    units->at += min64(units->width, units->end - units->at);
    return unit;
}

// Wide text shows itself by a byte-order mark, or by being mostly ASCII when read that way.
static bool reads_as_text(UnitStream units) {
    if (peek_unit(&units) == 0xfeff) return true;
    int count = 0;
    int ascii = 0;
    for (; count < SAMPLE_SIZE && units.at < units.end; count++) {
        uint32_t unit = take_unit(&units);
        ascii += unit >= '\t' && unit <= '~';
    }
    return ascii * 2 > count;
}

static UnitStream open_stream(const Bytes *bytes) {
    const unsigned char *start = (const unsigned char *)bytes->data;
    bool has_zero_byte = memchr(start, 0, bytes->size < SAMPLE_SIZE ? bytes->size : SAMPLE_SIZE) != NULL;
    for (int width = 4; width > 1 && has_zero_byte; width /= 2) {
        for (int order = 0; order < 2; order++) {
            UnitStream units = {start, start + bytes->size, width, order};
            if (reads_as_text(units)) return units;
        }
    }
    return (UnitStream){start, start + bytes->size, 1, false};
}

bool encoding_check_start(const Bytes *bytes, Error *error) {
    static const struct {
        const char *magic, *description;
    } STRANGERS[] = {
        {"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"},
        {"\xd0\xcf\x11\xe0", "an Office document; save it as CSV or plain text"},
        {"{\\rtf", "rich text; save it as plain text"},
        {"%PDF", "a PDF document"},
        {"GIF8", "a GIF image; save it as PNG"},
        {"\xff\xd8\xff", "a JPEG image; save it as PNG"},
        {"\x93NUMPY", "a binary numpy array; write it with numpy.savetxt"},
    };
    for (size_t i = 0; i < COUNT_OF(STRANGERS); i++)
        if (starts_with(bytes, STRANGERS[i].magic))
            return fail(error, "not a pattern: this is %s", STRANGERS[i].description);
    if (encoding_is_gzip(bytes) || encoding_is_png(bytes)) return true;
    UnitStream units = open_stream(bytes);
    bool has_nul = false;
    for (int i = 0; i < SAMPLE_SIZE && units.at < units.end; i++) {
        bool is_nul = take_unit(&units) == 0;
        if (is_nul ? i == 0 : has_nul) return fail(error, "this is binary data, not text");
        has_nul = is_nul;
    }
    return true;
}

static uint32_t from_windows_1252(uint32_t byte) {
    switch (byte) {
    case 0x85: return 0x2026;
    case 0x91:
    case 0x92: return '\'';
    case 0x93:
    case 0x94: return '"';
    case 0x96:
    case 0x97: return '-';
    default: return byte;
    }
}

// A byte that starts no valid UTF-8 is taken as Windows-1252.
static uint32_t take_utf8(UnitStream *units) {
    uint32_t code = 0;
    size_t size = utf8_decode((const char *)units->at, (size_t)(units->end - units->at), &code);
    units->at += size;
    return size ? code : from_windows_1252(*units->at++);
}

static uint32_t take_character(UnitStream *units) {
    if (units->width == 1) return take_utf8(units);
    uint32_t code = take_unit(units);
    if (units->width == 2 && (code & 0xfc00) == 0xd800 && (peek_unit(units) & 0xfc00) == 0xdc00)
        return 0x10000 + ((code & 0x3ff) << 10) + (take_unit(units) & 0x3ff);
    return (code >= 0xd800 && code < 0xe000) || code > 0x10ffff ? REPLACEMENT_CHARACTER : code;
}

// What to write in a character's place, or NULL to keep it.
static const char *plain_form(uint32_t code) {
    static const struct {
        uint32_t first, last;
        const char *text;
    } FORMS[] = {
        {0x0b, 0x0c, " "},       {0x85, 0x85, "\n"},     {0x80, 0x9f, "\xef\xbf\xbd"}, {0xa0, 0xa0, " "},
        {0xad, 0xad, ""},        {0x2000, 0x200a, " "},  {0x200b, 0x200f, ""},         {0x2010, 0x2013, "-"},
        {0x2026, 0x2026, "..."}, {0x2028, 0x2029, "\n"}, {0x202a, 0x202e, ""},         {0x202f, 0x202f, " "},
        {0x2060, 0x2069, ""},    {0x2212, 0x2212, "-"},  {0x3000, 0x3000, " "},        {0xfeff, 0xfeff, ""},
    };
    for (size_t i = 0; i < COUNT_OF(FORMS); i++)
        if (code >= FORMS[i].first && code <= FORMS[i].last) return FORMS[i].text;
    return NULL;
}

static char *put_character(char *to, uint32_t code) {
    const char *form = plain_form(code);
    if (form) return stpcpy(to, form);
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *to++ = (char)(more ? (0xff80U >> more) | code >> (6 * more) : code);
    while (more-- > 0) *to++ = (char)(0x80 | ((code >> (6 * more)) & 0x3f));
    return to;
}

// After a CR. A file that went through text mode twice has CR CR LF.
static void finish_line_end(UnitStream *units) {
    UnitStream ahead = *units;
    if (peek_unit(&ahead) == '\r') take_unit(&ahead);
    if (take_unit(&ahead) == '\n') *units = ahead;
}

static bool is_plain(unsigned char byte) {
    return ((byte >= 0x20) & (byte < 0x80)) | (byte == '\n') | (byte == '\t');
}

// Most files are plain throughout, so this goes by blocks that the compiler can vectorise.
static size_t plain_prefix(const unsigned char *at, const unsigned char *end) {
    enum { BLOCK = 32 };
    const unsigned char *start = at;
    for (; end - at >= BLOCK; at += BLOCK) {
        unsigned char plain = 0;
        for (int i = 0; i < BLOCK; i++) plain = (unsigned char)(plain + is_plain(at[i]));
        if (plain != BLOCK) break;
    }
    while (at < end && is_plain(*at)) at++;
    return (size_t)(at - start);
}

static bool transcode(UnitStream *units, Bytes *text, Error *error) {
    if (!bytes_reserve(text, (size_t)((units->end - units->at) / units->width) + SAMPLE_SIZE, error))
        return false;
    while (units->at < units->end) {
        size_t plain = units->width == 1 ? plain_prefix(units->at, units->end) : 0;
        if (plain && !bytes_append(text, (const char *)units->at, plain, error)) return false;
        units->at += plain;
        if (units->at == units->end) break;
        if (!bytes_reserve(text, UTF8_MAX_SIZE, error)) return false;
        uint32_t code = take_character(units);
        if (code == '\r') finish_line_end(units);
        char *end = put_character(text->data + text->size, code == '\r' ? '\n' : code);
        text->size = (size_t)(end - text->data);
    }
    while (text->size && (text->data[text->size - 1] == END_OF_FILE_MARK || !text->data[text->size - 1]))
        text->size--;
    text->data[text->size] = '\0';
    return true;
}

bool encoding_to_text(Bytes *bytes, Error *error) {
    if (!encoding_check_start(bytes, error)) return false;
    UnitStream units = open_stream(bytes);
    if (plain_prefix(units.at, units.end) == bytes->size) return true;
    Bytes text = {0};
    bool is_done = transcode(&units, &text, error);
    bytes_replace(bytes, text);
    return is_done;
}
