#include <gif_lib.h>
#include <math.h>

#include "frame/writer/animation.h"
#include "frame/writer/delta.h"

// Delays are in hundredths of a second, and browsers take any under 2 for 10.
enum { TICKS_A_SECOND = 100, FASTEST_FPS = 50 };

typedef struct Gif {
    Animation animation;
    GifFileType *file;
    Delta delta;
    int clear; // the one index that is transparent in the file, if the palette has any that are
} Gif;

static int write_bytes(GifFileType *file, const GifByteType *bytes, int size) {
    return (int)fwrite(bytes, 1, (size_t)size, output_stream(file->UserData));
}

static bool fail_in_giflib(const Gif *gif, int code, Error *error) {
    return output_check(gif->animation.output, error) &&
           fail(error, "cannot write %s: %s", gif->animation.writer.path, GifErrorString(code));
}

static bool is_clear(Color color) {
    return color.alpha < 128;
}

static bool put_loop(GifFileType *file) {
    static const GifByteType for_ever[] = {1, 0, 0};
    return EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(file, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(file, sizeof for_ever, for_ever) && EGifPutExtensionTrailer(file);
}

static bool start(Gif *gif, Extent size, Error *error) {
    const Palette *palette = &gif->animation.palette;
    GifColorType colors[PALETTE_SIZE] = {0};
    gif->clear = NO_TRANSPARENT_COLOR;
    for (int index = palette->count; index--;) {
        Color color = palette->colors[index];
        colors[index] = (GifColorType){color.red, color.green, color.blue};
        if (is_clear(color)) gif->clear = index;
    }
    int depth = GifBitSize((int)min64(palette->count + 1, PALETTE_SIZE)), code; // with room for the mask
    ColorMapObject map = {.ColorCount = 1 << depth, .BitsPerPixel = depth, .Colors = colors};

    gif->file = EGifOpen(gif->animation.output, write_bytes, &code);
    if (!gif->file) return fail_in_giflib(gif, code, error);
    EGifSetGifVersion(gif->file, true);
    return (EGifPutScreenDesc(gif->file, (int)size.width, (int)size.height, 8, (int)max64(gif->clear, 0),
                              &map) &&
            (!gif->animation.writer.options->loop || put_loop(gif->file))) ||
           fail_in_giflib(gif, gif->file->Error, error);
}

// Rounding the clock, and not each delay, keeps the rate true.
static int delay_of(const Animation *animation) {
    double ticks = TICKS_A_SECOND / fmin(animation->writer.options->fps, FASTEST_FPS);
    return (int)(round((double)(animation->pictures + 1) * ticks) -
                 round((double)animation->pictures * ticks));
}

// Nothing drawn over a pixel can make it transparent again, so such pictures are whole and wiped after use.
static bool cut_clear_picture(Gif *gif, const Canvas *picture, Error *error) {
    Canvas *patch = &gif->delta.patch;
    gif->delta.area = canvas_rect(picture);
    if (!canvas_copy(patch, picture, error)) return false;
    for (size_t index = 0; index < canvas_area(patch); index++)
        if (is_clear(gif->animation.palette.colors[patch->pixels[index]]))
            patch->pixels[index] = (uint8_t)gif->clear;
    return true;
}

static bool put_patch(GifFileType *file, const GraphicsControlBlock *control, const Delta *delta) {
    GifByteType extension[4];
    Rect area = delta->area;
    bool put =
        EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, (int)EGifGCBToExtension(control, extension),
                         extension) &&
        EGifPutImageDesc(file, (int)area.x, (int)area.y, (int)area.width, (int)area.height, false, NULL);
    for (int64_t y = 0; put && y < area.height; y++)
        put = EGifPutLine(file, canvas_row(&delta->patch, y), (int)area.width);
    return put;
}

static bool put_picture(Animation *animation, const Canvas *picture, const Notes *notes, Error *error) {
    (void)notes;
    Gif *gif = (Gif *)animation;
    if (!animation->pictures && !start(gif, picture->size, error)) return false;
    GraphicsControlBlock control = {DISPOSE_BACKGROUND, false, delay_of(animation), gif->clear};
    if (gif->clear == NO_TRANSPARENT_COLOR) {
        int mask = delta_mask(&animation->palette);
        if (!delta_next(&gif->delta, picture, mask, error)) return false;
        control.DisposalMode = DISPOSE_DO_NOT;
        if (gif->delta.is_masked) control.TransparentColor = mask;
    } else if (!cut_clear_picture(gif, picture, error)) {
        return false;
    }
    return put_patch(gif->file, &control, &gif->delta) || fail_in_giflib(gif, gif->file->Error, error);
}

static bool check_gif(Writer *writer, Error *error) {
    if (writer->options->fps > FASTEST_FPS)
        warning("%s will play at %d frames a second, the most that a GIF can", writer->path, FASTEST_FPS);
    return writer_probe(writer, error);
}

static bool write_gif(Writer *writer, const Frame *frame, Error *error) {
    return animation_write((Animation *)writer, frame, put_picture, error);
}

// It frees the file whatever happens, and a failure to write its last byte shows in the stream.
static void close_file(Gif *gif) {
    if (gif->file) EGifCloseFile(gif->file, NULL);
    gif->file = NULL;
}

static bool finish_gif(Writer *writer, Ending ending, int64_t frames, Error *error) {
    (void)ending, (void)frames;
    close_file((Gif *)writer);
    return animation_commit((Animation *)writer, error);
}

static void release_gif(Writer *writer) {
    Gif *gif = (Gif *)writer;
    close_file(gif);
    delta_destroy(&gif->delta);
    animation_release(&gif->animation);
}

const WriterKind GIF_WRITER = {
    .needs_canvas = true,
    .size = sizeof(Gif),
    .check = check_gif,
    .write = write_gif,
    .finish = finish_gif,
    .release = release_gif,
};
