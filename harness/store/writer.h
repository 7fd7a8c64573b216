// Writing a database in place, a small transaction at a time, in turn with its other writers.
#pragma once

#include "store/lock.h"
#include "store/migrate.h"

typedef struct {
    char *path, *file; // as given, and with links followed
    const EmbeddedFile *migrations;
    Lock *lock;
    Database *database; // for use between writer_begin() and writer_end()
    char *stamp;        // of the file, as this writer left it
} Writer;

// Creates or migrates the file as needed.
Writer *writer_open(const char *path, const EmbeddedFile *migrations, GError **error);
void writer_close(Writer *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Writer, writer_close)

bool writer_begin(Writer *writer, GError **error);

// Commits if `succeeded`; otherwise, or if that fails, rolls back and is false.
bool writer_end(Writer *writer, bool succeeded, GError **error);
