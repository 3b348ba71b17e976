#include "cli/bar.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/poll.h"

enum { BAR_CELLS = 16, USUAL_COLUMNS = 80, WORD_SIZE = 32, LINE_SIZE = 256 };
static const double FIRST_DRAW_SECONDS = 0.3, REDRAW_SECONDS = 0.1;

static struct {
    const char *activity; // NULL between pieces of work
    double start_time, draw_time;
    int64_t start_done;
    bool is_visible;
} bar;

// Such as "12.3k".
static const char *abbreviate(double value, char text[WORD_SIZE]) {
    static const char *const suffixes[] = {"", "k", "M", "G", "T", "P", "E"};
    size_t power = 0;
    for (; value >= 999.5 && power + 1 < sizeof suffixes / sizeof *suffixes; power++) value /= 1000;
    (void)snprintf(text, WORD_SIZE, "%.3g%s", value, suffixes[power]);
    return text;
}

static const char *describe_time(double seconds, char text[WORD_SIZE]) {
    if (seconds < 100)
        (void)snprintf(text, WORD_SIZE, "%.0f s", seconds);
    else if (seconds < 100 * 60)
        (void)snprintf(text, WORD_SIZE, "%.0f min", seconds / 60);
    else if (seconds < 48 * 3600)
        (void)snprintf(text, WORD_SIZE, "%.1f h", seconds / 3600);
    else
        (void)snprintf(text, WORD_SIZE, "%.3g days", seconds / 86400);
    return text;
}

static void compose(const Progress *progress, double seconds, char line[LINE_SIZE]) {
    char done[WORD_SIZE], rate[WORD_SIZE], left[WORD_SIZE];
    double per_second = (double)(progress->done - bar.start_done) / seconds;
    abbreviate((double)progress->done, done);
    abbreviate(per_second, rate);
    if (progress->total <= 0 || per_second <= 0) {
        (void)snprintf(line, LINE_SIZE, "%s: %s %s, %s/s", progress->activity, done, progress->unit, rate);
        return;
    }
    double share = (double)progress->done / (double)progress->total;
    char cells[BAR_CELLS + 1] = "";
    for (int i = 0; i < BAR_CELLS; i++) cells[i] = i + 1 <= share * BAR_CELLS ? '#' : '-';
    (void)snprintf(line, LINE_SIZE, "%s [%s] %d%%  %s %s, %s/s, %s left", progress->activity, cells,
                   (int)(100 * share), done, progress->unit, rate,
                   describe_time((double)(progress->total - progress->done) / per_second, left));
}

// A line that wrapped could not be drawn over.
static void draw(const char *line) {
    struct winsize size;
    int columns = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : USUAL_COLUMNS;
    flockfile(stderr);
    (void)fprintf(stderr, "\r%.*s\033[K\r", columns - 1, line);
    (void)fflush(stderr);
    bar.is_visible = true;
    funlockfile(stderr);
}

void bar_erase(void) {
    if (!bar.is_visible) return;
    (void)fputs("\r\033[K", stderr);
    (void)fflush(stderr);
    bar.is_visible = false;
}

void bar_show(const Progress *progress) {
    if (!progress) {
        flockfile(stderr);
        bar_erase();
        funlockfile(stderr);
        bar.activity = NULL;
        return;
    }
    double now = clock_seconds();
    if (progress->activity != bar.activity) {
        bar.activity = progress->activity;
        bar.start_time = now;
        bar.start_done = progress->done;
        bar.draw_time = now + FIRST_DRAW_SECONDS;
    }
    if (now < bar.draw_time) return;
    bar.draw_time = now + REDRAW_SECONDS;
    char line[LINE_SIZE];
    compose(progress, now - bar.start_time, line);
    draw(line);
}
