// MP4 and WebM, made by the user's ffmpeg in the forms that browsers play.
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "frame/writer/animation.h"
#include "frame/writer/child.h"

enum { MOST_ARGUMENTS = 64, RGB = 3 };

// Nearest-neighbour chroma does not bleed across the edges of cells.
static const char *const COLOR_ARGUMENTS[] = {
    "-vf",
    "scale=flags=neighbor+accurate_rnd:out_color_matrix=bt709:out_range=tv",
    "-pix_fmt",
    "yuv420p",
    "-colorspace",
    "bt709",
    "-color_primaries",
    "bt709",
    "-color_trc",
    "iec61966-2-1",
    "-color_range",
    "tv",
    NULL};
// Once its quantiser passes 15, as it does under any -crf, x264 leaves specks at the corners of cells.
static const char *const MP4_ARGUMENTS[] = {"-c:v", "libx264", "-preset", "veryfast",  "-tune",
                                            "psnr", "-qp",     "12",      "-movflags", "+faststart",
                                            "-f",   "mp4",     NULL};
static const char *const WEBM_ARGUMENTS[] = {
    "-c:v", "libvpx-vp9", "-deadline", "realtime", "-cpu-used", "6",  "-row-mt", "1", "-lag-in-frames",
    "0",    "-crf",       "16",        "-b:v",     "0",         "-f", "webm",    NULL};

typedef struct Video {
    Animation animation;
    char program[PATH_MAX];
    Child ffmpeg;
    Extent size; // even, as yuv420p needs
    uint8_t *rgb;
} Video;

static const char **append(const char **end, const char *const *arguments) {
    while (*arguments) *end++ = *arguments++;
    return end;
}

static bool start(Video *video, Extent size, Error *error) {
    const Writer *writer = &video->animation.writer;
    video->size = (Extent){size.width + size.width % 2, size.height + size.height % 2};
    video->rgb = memory_new((size_t)(video->size.width * video->size.height), RGB, error);
    if (!video->rgb) return false;

    char dimensions[64], rate[64], file[PATH_MAX + 8]; // "file:" keeps a path from being an option or a URL
    (void)snprintf(dimensions, sizeof dimensions, "%" PRId64 "x%" PRId64, video->size.width,
                   video->size.height);
    (void)snprintf(rate, sizeof rate, "%ld/1000", lround(writer->options->fps * 1000));
    (void)snprintf(file, sizeof file, "file:%s", output_temporary_path(video->animation.output));
    const char *input[] = {
        "ffmpeg", "-loglevel",   "error",    "-y",         "-f", "rawvideo", "-pixel_format",
        "rgb24",  "-video_size", dimensions, "-framerate", rate, "-i",       "pipe:0",
        NULL};
    const char *arguments[MOST_ARGUMENTS] = {0};
    const char **end = append(append(arguments, input), COLOR_ARGUMENTS);
    *append(end, writer->kind == &MP4_WRITER ? MP4_ARGUMENTS : WEBM_ARGUMENTS) = file;
    return child_start(&video->ffmpeg, video->program, arguments, error);
}

// Padding is background.
static void convert(Video *video, const Canvas *picture) {
    const Color *colors = video->animation.palette.colors;
    uint8_t *to = video->rgb;
    for (int64_t y = 0; y < video->size.height; y++) {
        int64_t x = 0, width = y < picture->size.height ? picture->size.width : 0;
        for (const uint8_t *row = canvas_row(picture, y); x < width; x++, to += RGB)
            memcpy(to, &colors[row[x]], RGB);
        for (; x < video->size.width; x++, to += RGB) memcpy(to, &colors[0], RGB);
    }
}

static bool put_picture(Animation *animation, const Canvas *picture, const Notes *notes, Error *error) {
    (void)notes;
    Video *video = (Video *)animation;
    if (!animation->pictures && !start(video, picture->size, error)) return false;
    convert(video, picture);
    return child_send(&video->ffmpeg, video->rgb, (size_t)(video->size.width * video->size.height) * RGB,
                      error) ||
           fail_at(error, "cannot write %s: ", animation->writer.path);
}

static bool check_video(Writer *writer, Error *error) {
    if (!child_find("ffmpeg", ((Video *)writer)->program))
        return fail(error, "cannot write %s: ffmpeg is not on the PATH (install it, or write .gif or .apng)",
                    writer->path);
    return writer_probe(writer, error);
}

static bool write_video(Writer *writer, const Frame *frame, Error *error) {
    return animation_write((Animation *)writer, frame, put_picture, error);
}

static bool check_written(const Video *video, Error *error) {
    struct stat status;
    bool is_empty = stat(output_temporary_path(video->animation.output), &status) == 0 &&
                    S_ISREG(status.st_mode) && status.st_size == 0;
    return !is_empty || fail(error, "ffmpeg wrote nothing");
}

static bool finish_video(Writer *writer, Ending ending, int64_t frames, Error *error) {
    (void)ending, (void)frames;
    Video *video = (Video *)writer;
    if (!child_finish(&video->ffmpeg, error) || !check_written(video, error))
        return fail_at(error, "cannot write %s: ", writer->path);
    return animation_commit(&video->animation, error);
}

static void release_video(Writer *writer) {
    Video *video = (Video *)writer;
    child_release(&video->ffmpeg);
    memory_free(video->rgb);
    animation_release(&video->animation);
}

#define VIDEO_WRITER                                                                             \
    {                                                                                            \
        .needs_canvas = true, .size = sizeof(Video), .check = check_video, .write = write_video, \
        .finish = finish_video, .release = release_video                                         \
    }

const WriterKind MP4_WRITER = VIDEO_WRITER, WEBM_WRITER = VIDEO_WRITER;
