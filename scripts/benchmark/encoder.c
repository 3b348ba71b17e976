// The ceiling for frames: how many a second one thread of ISA-L compresses when it does nothing else.
//
//   bench-encoder FILE WIDTH HEIGHT      FILE holds frames of one bit a pixel, back to back
#include <isa-l/igzip_lib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_FRAME_BYTES = 1 << 20, FILTER_UP = 2, TRIES = 3 };

static uint8_t pixels[MAX_FRAME_BYTES], scanlines[MAX_FRAME_BYTES], compressed[2 * MAX_FRAME_BYTES];

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

// A row that repeats the one above it is all zeros under PNG's Up filter.
static void make_scanlines(size_t row_bytes, size_t height) {
    memset(scanlines, 0, (row_bytes + 1) * height);
    for (size_t y = 0; y < height; y++) {
        const uint8_t *row = pixels + y * row_bytes;
        uint8_t *line = scanlines + y * (row_bytes + 1);
        if (y > 0 && memcmp(row, row - row_bytes, row_bytes) == 0)
            line[0] = FILTER_UP;
        else
            memcpy(line + 1, row, row_bytes);
    }
}

static double seconds_to_compress(size_t size) {
    static struct isal_zstream stream;
    static uint8_t workspace[ISAL_DEF_LVL1_DEFAULT];
    double start = now();
    isal_deflate_stateless_init(&stream);
    stream.level = 1;
    stream.level_buf = workspace;
    stream.level_buf_size = sizeof workspace;
    stream.gzip_flag = IGZIP_ZLIB;
    stream.next_in = scanlines;
    stream.avail_in = (uint32_t)size;
    stream.next_out = compressed;
    stream.avail_out = sizeof compressed;
    if (isal_deflate_stateless(&stream) != COMP_OK) abort();
    return now() - start;
}

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    size_t row_bytes = (strtoul(argv[2], NULL, 10) + 7) / 8, height = strtoul(argv[3], NULL, 10);
    if (height == 0 || row_bytes >= MAX_FRAME_BYTES / height) return 2;
    FILE *file = fopen(argv[1], "rb");
    if (!file) return 1;

    double best = 0;
    for (int try = 0; try < TRIES; try++) {
        int frames = 0;
        double seconds = 0;
        for (rewind(file); fread(pixels, row_bytes, height, file) == height; frames++) {
            make_scanlines(row_bytes, height);
            seconds += seconds_to_compress((row_bytes + 1) * height);
        }
        if (frames > 0 && frames / seconds > best) best = frames / seconds;
    }
    fclose(file);
    printf("%f\n", best);
    return 0;
}
