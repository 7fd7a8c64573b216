#pragma once

// A file that the build put inside the program. A table of them ends with one that has no name.
typedef struct {
    const char *name; // without folder and extension
    const char *text;
} EmbeddedFile;

// A path below the prefix that this program runs from, so that an install can be moved.
char *installed_path(const char *relative);

// The first line of a file in /sys or the like, or "" if it cannot be read. The caller frees it.
char *read_system_file(const char *folder, const char *name);

// The absolute path, with links followed. The file need not exist yet.
char *real_path(const char *path);

// Where a submission keeps its files, beside the database at this real path.
char *submission_folder(const char *database, const char *submission_id);

// Differs once the file has been written or replaced; "" if it is not there.
char *file_stamp(const char *path);

// 0 if it is not there.
long file_size(const char *path);
