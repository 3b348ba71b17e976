#include "frame/libpng.h"

#include "base/memory.h"

static void on_error(png_structp png, png_const_charp message) {
    PngReport *report = png_get_error_ptr(png);
    if (!report->is_set) fail(report->error, "bad PNG data: %s", message);
    report->is_set = true;
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static png_voidp allocate(png_structp png, png_alloc_size_t size) {
    PngReport *report = png_get_mem_ptr(png);
    void *block = memory_resize(NULL, size, 1, report->error);
    if (!block) report->is_set = true;
    return block;
}

static void release(png_structp png, png_voidp block) {
    (void)png;
    memory_free(block);
}

static png_structp checked(png_structp png, PngReport *report) {
    if (!png && !report->is_set) fail(report->error, "libpng is not the version that cellua was built with");
    return png;
}

png_structp libpng_create_reader(PngReport *report) {
    return checked(png_create_read_struct_2(PNG_LIBPNG_VER_STRING, report, on_error, on_warning, report,
                                            allocate, release),
                   report);
}

png_structp libpng_create_writer(PngReport *report) {
    return checked(png_create_write_struct_2(PNG_LIBPNG_VER_STRING, report, on_error, on_warning, report,
                                             allocate, release),
                   report);
}
