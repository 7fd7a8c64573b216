#include "collective/nccl_log.h"

#include "test.h"

#include <stdio.h>
#include <stdlib.h>

static void assert_transports(const char *lines, const char *expected) {
    const size_t offset = nccl_log_start();
    FILE *log = fopen(getenv("NCCL_DEBUG_FILE"), "a");
    assert_non_null(log);
    fputs(lines, log);
    fclose(log);
    g_autofree char *transports = nccl_log_transports(offset);
    assert_string_equal(transports, expected);
}

TEST(each_form_of_nccls_lines_gives_its_transport) {
    unsetenv("NCCL_DEBUG_FILE");
    assert_transports("[send] via NET/AWS Libfabric/0/GDRDMA/Shared\n", "NET/AWS Libfabric/GDRDMA");
    assert_transports("[send] via NET/IB/3(5)/GDRDMA(PCI)\n", "NET/IB/GDRDMA");
    assert_transports("[receive] via NET/Socket/0/Shared\n[send] via NET/Socket/1\n", "NET/Socket");
    assert_transports("[send] via COLLNET/SHARP/0/GDRDMA\n", "COLLNET/SHARP/GDRDMA");
    assert_transports("1[1] via SHM/direct/direct\n2[2] via P2P/CUMEM/read\n",
                      "P2P/CUMEM + SHM/direct");
    assert_transports("1[3b000] via direct shared memory\n", "direct shared memory");
    assert_transports("Connected all rings\n", "transport not known");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_form_of_nccls_lines_gives_its_transport)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
