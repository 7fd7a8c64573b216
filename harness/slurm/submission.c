#include "slurm/submission.h"

#include "base/files.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>

static Submission *submission_at(const char *database, const char *id) {
    Submission *submission = g_new0(Submission, 1);
    SET_TEXT(submission->id, id);
    submission->database = real_path(database);
    submission->folder = submission_folder(submission->database, id);
    return submission;
}

Submission *submission_new(const char *database) {
    g_autofree char *id = g_uuid_string_random();
    return submission_at(database, id);
}

void submission_free(Submission *submission) {
    json_decref(submission->record);
    g_free(submission->database);
    g_free(submission->folder);
    g_free(submission);
}

static char *record_path(const Submission *submission) {
    return g_build_filename(submission->folder, "submission.json", NULL);
}

Submission *submission_find(const char *database, const char *prefix, const char *job_name,
                            GError **error) {
    g_autoptr(Submission) all = submission_at(database, "");
    g_autoptr(GDir) folders = g_dir_open(all->folder, 0, NULL);
    g_autoptr(Submission) newest = NULL;
    int matches = 0;
    for (const char *id = NULL; folders && (id = g_dir_read_name(folders));) {
        if (!g_uuid_string_is_valid(id) || g_ascii_strncasecmp(id, prefix, strlen(prefix)) != 0)
            continue;
        g_autoptr(Submission) found = submission_at(database, id);
        g_autofree char *path = record_path(found);
        found->record = json_load_file(path, 0, NULL);
        if (!found->record ||
            (!prefix[0] && job_name && !g_str_equal(json_text_at(found->record, "job"), job_name)))
            continue;
        matches++;
        if (newest && strcmp(json_text_at(found->record, "submitted"),
                             json_text_at(newest->record, "submitted")) < 0)
            continue;
        g_clear_pointer(&newest, submission_free);
        newest = g_steal_pointer(&found);
    }
    if (matches == 1 || (matches > 1 && !prefix[0]))
        return g_steal_pointer(&newest);
    if (prefix[0])
        FAIL(error, ERROR_INPUT, "%s has %s submission whose id starts with '%s'", all->folder,
             matches ? "more than one" : "no", prefix);
    else
        FAIL(error, ERROR_INPUT, "%s has no submission%s%s", all->folder,
             job_name ? " of the job " : "", job_name ? job_name : "");
    return NULL;
}

bool write_whole_file(const char *path, const char *text, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return FAIL(error, ERROR_FAILED, "cannot create %s: %s", folder, g_strerror(errno));
    return g_file_set_contents(path, text, -1, error);
}

bool submission_save(const Submission *submission, GError **error) {
    g_autofree char *path = record_path(submission), *text = json_to_line(submission->record);
    return write_whole_file(path, text, error);
}

char *submission_file(const Submission *submission, int number, const char *extension) {
    return number == COLLECTOR ? g_strdup_printf("%s/collect.%s", submission->folder, extension)
                               : g_strdup_printf("%s/%d.%s", submission->folder, number, extension);
}

// The copy keeps the file's name, which is also the job's default name.
char *submission_job_copy(const Submission *submission, const Job *job) {
    return g_build_filename(submission->folder, "job", job->file_name, NULL);
}

json_t *submission_note(const Submission *submission, int number, const char *extension) {
    g_autofree char *path = submission_file(submission, number, extension);
    return json_load_file(path, 0, NULL);
}

bool submission_write_note(const Submission *submission, int number, const char *extension,
                           json_t *note, GError **error) {
    g_autofree char *path = submission_file(submission, number, extension),
                    *text = json_to_line(note);
    json_decref(note);
    return write_whole_file(path, text, error);
}
