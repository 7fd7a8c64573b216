// Replaces libFuzzer's main(): runs the target on each file that is named on the command line.
#include "fuzz.h"

#include <stdio.h>

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        g_autofree char *bytes = NULL;
        g_autoptr(GError) error = NULL;
        gsize size = 0;
        fprintf(stderr, "%s\n", argv[i]);
        if (!g_file_get_contents(argv[i], &bytes, &size, &error)) {
            fprintf(stderr, "%s\n", error->message);
            return 1;
        }
        LLVMFuzzerTestOneInput((const uint8_t *)bytes, size);
    }
    return argc < 2; // a target without inputs tests nothing
}
