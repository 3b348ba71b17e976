// Frames as PNG files: one for each, or one for the last.
#include <dirent.h>
#include <unistd.h>

#include "base/poll.h"
#include "frame/chunks.h"
#include "frame/image.h"
#include "frame/writer/numbering.h"
#include "frame/writer/writer.h"

typedef struct Sequence {
    Writer writer;
    Numbering numbering;
} Sequence;

static bool write_file(Output *output, const Frame *frame, Error *error) {
    const Shot *shot = &frame->shot;
    PngHeader header = {shot->layout.frame, palette_depth(&shot->palette), &shot->palette, &shot->notes};
    return chunks_write_file(output, &header, &frame->data, error);
}

static bool check_sequence(Writer *writer, Error *error) {
    Numbering *numbering = &((Sequence *)writer)->numbering;
    if (!numbering_parse(numbering, writer->path, error)) return false;
    char path[PATH_MAX];
    numbering_path(numbering, 0, path);
    return output_probe(path, error);
}

// A folder that has gone is not made again: the frames would have a gap.
static bool write_numbered(Writer *writer, const Frame *frame, Error *error) {
    char path[PATH_MAX];
    numbering_path(&((Sequence *)writer)->numbering, frame->number, path);
    return write_file(output_open_in_folder(path, error), frame, error);
}

static bool remove_if_ours(const Numbering *numbering, int64_t number, Error *error) {
    char path[PATH_MAX];
    numbering_path(numbering, number, path);
    bool is_ours;
    if (!image_is_frame(path, &is_ours, error)) return false;
    return !is_ours || unlink(path) == 0 || fail_with_errno(error, "cannot remove the old frame %s", path);
}

static bool remove_surplus(Writer *writer, Ending ending, int64_t frames, Error *error) {
    if (ending != ENDING_SUCCESS) return true;
    const Numbering *numbering = &((Sequence *)writer)->numbering;
    char name[PATH_MAX];
    (void)snprintf(name, sizeof name, "%.*s.", numbering->folder_length, numbering->before);
    DIR *folder = opendir(name);
    if (!folder) return fail_with_errno(error, "cannot look for old frames in %s", name);
    bool removed = true;
    for (const struct dirent *entry; removed && !interrupt_signal() && (entry = readdir(folder));) {
        int64_t number = numbering_number(numbering, entry->d_name);
        if (number >= frames) removed = remove_if_ours(numbering, number, error);
    }
    closedir(folder);
    return removed;
}

const WriterKind SEQUENCE_WRITER = {
    .needs_data = true,
    .can_resume = true,
    .size = sizeof(Sequence),
    .check = check_sequence,
    .write = write_numbered,
    .finish = remove_surplus,
};

static bool write_still(Writer *writer, const Frame *frame, Error *error) {
    return write_file(output_open(writer->path, error), frame, error);
}

const WriterKind STILL_WRITER = {
    .needs_data = true,
    .takes_last_only = true,
    .can_resume = true,
    .size = sizeof(Writer),
    .check = writer_probe,
    .write = write_still,
};
