#include "store/writer.h"

// Another writer may have changed the file without this host's caches noticing, or replaced it.
// Either way, the rows keep their ids.
static bool connect_if_changed(Writer *writer, GError **error) {
    g_autofree char *stamp = file_stamp(writer->file);
    if (writer->database && g_strcmp0(stamp, writer->stamp) == 0)
        return true;
    g_clear_pointer(&writer->database, database_close);
    if (!schema_check(writer->path, true, writer->migrations, error))
        return false;
    writer->database = database_connect(writer->path, writer->file,
                                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
    return writer->database && schema_migrate(writer->database, writer->migrations, error);
}

bool writer_begin(Writer *writer, GError **error) {
    if (!lock_acquire(writer->lock, error))
        return false;
    if (connect_if_changed(writer, error) && database_begin(writer->database, error))
        return true;
    lock_release(writer->lock);
    return false;
}

static void release(Writer *writer) {
    g_free(writer->stamp);
    writer->stamp = file_stamp(writer->file);
    lock_release(writer->lock);
}

bool writer_update(Writer *writer, UpdateFn update, void *context, GError **error) {
    if (!lock_acquire(writer->lock, error))
        return false;
    lock_keep_alive(writer->lock);
    const bool ok = connect_if_changed(writer, error) && update(writer->database, context, error);
    release(writer);
    return ok;
}

bool writer_end(Writer *writer, bool succeeded, GError **error) {
    succeeded = succeeded && lock_check_held(writer->lock, error);
    const bool committed = database_end(writer->database, succeeded, error);
    release(writer);
    return committed;
}

Writer *writer_open(const char *path, const EmbeddedFile *migrations, GError **error) {
    if (!schema_check(path, true, migrations, error))
        return NULL;
    g_autoptr(Writer) writer = g_new(Writer, 1);
    *writer = (Writer){.path = g_strdup(path), .file = real_path(path), .migrations = migrations};
    writer->lock = lock_new(writer->file);
    return writer_begin(writer, error) && writer_end(writer, true, error) ? g_steal_pointer(&writer)
                                                                          : NULL;
}

void writer_close(Writer *writer) {
    g_clear_pointer(&writer->database, database_close);
    lock_free(writer->lock);
    g_free(writer->stamp);
    g_free(writer->path);
    g_free(writer->file);
    g_free(writer);
}
