#include "frame/chunks.h"

#include <string.h>

#include "frame/libpng.h"

static void write_bytes(png_structp png, png_bytep bytes, size_t size) {
    PngReport *report = png_get_error_ptr(png);
    if (output_write(png_get_io_ptr(png), bytes, size, report->error)) return;
    report->is_set = true;
    png_error(png, "write failed");
}

static void flush_nothing(png_structp png) {
    (void)png;
}

static void set_palette(png_structp png, png_infop info, const Palette *palette) {
    png_color colors[PALETTE_SIZE] = {0};
    png_byte alphas[PALETTE_SIZE];
    int alpha_count = 0;
    for (int index = 0; index < palette->count; index++) {
        Color color = palette->colors[index];
        colors[index] = (png_color){color.red, color.green, color.blue};
        alphas[index] = color.alpha;
        if (color.alpha < 255) alpha_count = index + 1;
    }
    png_set_PLTE(png, info, colors, palette->count);
    if (alpha_count) png_set_tRNS(png, info, alphas, alpha_count, NULL);
}

static void set_notes(png_structp png, png_infop info, const Notes *notes) {
    png_text texts[NOTES_MAX];
    int count = 0;
    for (char *key = notes->data, *value; key < notes->data + notes->size; key = strchr(value, '\0') + 1) {
        value = strchr(key, '\0') + 1;
        texts[count++] = (png_text){.compression = PNG_TEXT_COMPRESSION_NONE, .key = key, .text = value};
    }
    png_set_text(png, info, texts, count);
}

static void put_header(png_structp png, png_infop info, const PngHeader *header) {
    png_set_IHDR(png, info, (png_uint_32)header->size.width, (png_uint_32)header->size.height, header->depth,
                 PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    set_palette(png, info, header->palette);
    set_notes(png, info, header->notes);
    png_write_info(png, info);
}

static void put_chunk(png_structp png, const Chunk *chunk) {
    size_t data_size = chunk->data ? chunk->data->size : 0;
    png_write_chunk_start(png, (png_const_bytep)chunk->type, (png_uint_32)(chunk->fields_size + data_size));
    png_write_chunk_data(png, chunk->fields, chunk->fields_size);
    if (chunk->data) png_write_chunk_data(png, (png_const_bytep)chunk->data->data, data_size);
    png_write_chunk_end(png);
}

// libpng's errors jump back to here.
static bool put_all(png_structp png, png_infop info, const PngHeader *header, const Chunk *chunks,
                    size_t count) {
    if (setjmp(png_jmpbuf(png))) return false;
    if (header) put_header(png, info, header);
    for (size_t index = 0; index < count; index++) put_chunk(png, &chunks[index]);
    return true;
}

bool chunks_write(Output *output, const PngHeader *header, const Chunk *chunks, size_t count, Error *error) {
    PngReport report = {.error = error};
    png_structp png = libpng_create_writer(&report);
    png_infop info = png_create_info_struct(png);
    if (info) png_set_write_fn(png, output, write_bytes, flush_nothing);
    bool written = info && put_all(png, info, header, chunks, count) && !report.is_set;
    png_destroy_write_struct(&png, &info);
    return written;
}

bool chunks_write_file(Output *output, const PngHeader *header, const Bytes *data, Error *error) {
    Chunk chunks[] = {{.type = "IDAT", .data = data}, {.type = "IEND"}};
    if (output && chunks_write(output, header, chunks, COUNT_OF(chunks), error))
        return output_commit(output, OUTPUT_CACHED, error);
    output_discard(output);
    return false;
}
