#include "frame/decoder.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/poll.h"
#include "frame/layout.h"

static void read_bytes(png_structp png, png_bytep bytes, size_t size) {
    if (fread(bytes, 1, size, png_get_io_ptr(png)) != size) png_error(png, "the file is cut short");
}

static void read_palette(Decoder *decoder) {
    png_colorp colors;
    png_bytep alphas = NULL;
    int alpha_count = 0;
    if (png_get_color_type(decoder->png, decoder->info) != PNG_COLOR_TYPE_PALETTE ||
        !png_get_PLTE(decoder->png, decoder->info, &colors, &decoder->palette.count))
        return;
    png_get_tRNS(decoder->png, decoder->info, &alphas, &alpha_count, NULL);
    for (int index = 0; index < decoder->palette.count; index++)
        decoder->palette.colors[index] = (Color){colors[index].red, colors[index].green, colors[index].blue,
                                                 index < alpha_count ? alphas[index] : 255};
}

// libpng's errors jump back to here, and to decoder_read.
static bool read_header(Decoder *decoder) {
    if (setjmp(png_jmpbuf(decoder->png))) return false;
    png_read_info(decoder->png, decoder->info);
    return !decoder->report.is_set;
}

bool decoder_open(Decoder *decoder, FILE *file, Error *error) {
    *decoder = (Decoder){.report.error = error};
    decoder->png = libpng_create_reader(&decoder->report);
    decoder->info = png_create_info_struct(decoder->png);
    if (!decoder->info) return false;
    png_set_read_fn(decoder->png, file, read_bytes);
    if (!read_header(decoder)) return false;
    Extent size = {png_get_image_width(decoder->png, decoder->info),
                   png_get_image_height(decoder->png, decoder->info)};
    decoder->size = size;
    read_palette(decoder);
    return size.width * size.height <= FRAME_MAX_PIXELS ||
           fail(error, "an image of %" PRId64 " x %" PRId64 " pixels is too large: the limit is %d in all",
                size.width, size.height, FRAME_MAX_PIXELS);
}

void decoder_close(Decoder *decoder) {
    png_destroy_read_struct(&decoder->png, &decoder->info, NULL);
    memory_free(decoder->rows);
}

const char *decoder_note(const Decoder *decoder, const char *key) {
    png_textp texts;
    int count = png_get_text(decoder->png, decoder->info, &texts, NULL);
    for (int index = 0; index < count; index++)
        if (strcmp(texts[index].key, key) == 0) return texts[index].text;
    return NULL;
}

static void ask_for_form(png_structp png, PixelForm form) {
    if (form == PIXELS_INDICES) {
        png_set_packing(png);
        return;
    }
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_rgb_to_gray(png, PNG_ERROR_ACTION_NONE, -1, -1);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
}

// An interlaced image must be held whole until its last pass.
static bool read_rows(Decoder *decoder, PixelForm form, RowVisitor *visit, void *context) {
    Error *error = decoder->report.error;
    ask_for_form(decoder->png, form);
    int passes = png_set_interlace_handling(decoder->png);
    png_read_update_info(decoder->png, decoder->info);
    size_t row_size = png_get_rowbytes(decoder->png, decoder->info);
    decoder->rows = memory_new(passes > 1 ? (size_t)decoder->size.height : 1, row_size, error);
    if (!decoder->rows) return false;
    for (int pass = 1; pass <= passes; pass++)
        for (int64_t y = 0; y < decoder->size.height; y++) {
            uint8_t *row = decoder->rows + (passes > 1 ? (size_t)y * row_size : 0);
            png_read_row(decoder->png, row, NULL);
            if (!interrupt_check(error)) return false;
            if (pass == passes && !visit(context, y, row, error)) return false;
        }
    png_read_end(decoder->png, NULL);
    return !decoder->report.is_set;
}

bool decoder_read(Decoder *decoder, PixelForm form, RowVisitor *visit, void *context) {
    if (setjmp(png_jmpbuf(decoder->png))) return false;
    return read_rows(decoder, form, visit, context);
}
