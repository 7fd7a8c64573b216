#include "run/assign.h"
#include "base/random.h"
#include "base/text.h"
#include "test.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cluster, cluster_free)

static DeviceInfo gpu(int number) {
    DeviceInfo device = {.kind = "gpu", .name = "Card", .is_nvidia = true};
    FORMAT_TEXT(device.id, "GPU-00000000-0000-0000-0000-0000000000a%d", number);
    FORMAT_TEXT(device.pci_address, "0000:%x0:00.0", number + 1);
    return device;
}

// CUDA lists the cards of the mask backwards, and OpenCL forwards after a CPU: only ids agree.
static Discovery *discovery_of(unsigned mask) {
    Discovery *discovery = discovery_new("");
    const DeviceInfo cpu = {.id = "host/cpu0", .kind = "cpu"};
    g_array_append_val(discovery->backends[BACKEND_OPENCL].devices, cpu);
    for (int number = 0; number < 8; number++) {
        const DeviceInfo device = gpu(number);
        if (mask & 1U << number) {
            g_array_prepend_val(discovery->backends[BACKEND_CUDA].devices, device);
            g_array_append_val(discovery->backends[BACKEND_OPENCL].devices, device);
        }
    }
    return discovery;
}

// One node, whose ranks see the cards of their masks.
static Cluster *node_with(const unsigned *masks, int ranks, bool granted) {
    RankInfo infos[8] = {0};
    for (int rank = 0; rank < ranks; rank++) {
        infos[rank].granted_gpus = granted;
        FORMAT_TEXT(infos[rank].view, "%u", masks[rank]);
    }
    Cluster *cluster = cluster_new(infos, ranks);
    for (int rank = 0; rank < ranks; rank++)
        if (node_rank_at(cluster_node(cluster, 0)->node_ranks, rank)->discovery_rank == rank)
            cluster_add_discovery(cluster, rank, discovery_of(masks[rank]));
    return cluster;
}

static GArray *assign(Cluster *cluster, const char *setting) {
    g_autofree char *text = g_strconcat(setting, "\nbenchmarks: [{benchmark: flops}]", NULL);
    g_autoptr(Job) job = job_parse("j.yaml", text, NULL, true, NULL);
    return assign_devices(cluster, job);
}

// "0:0 1:1,2" for device 0 on rank 0, and device 1 on ranks 1 and 2.
static void assert_assigned(const unsigned *masks, int ranks, const char *setting,
                            const char *expected, ExitStatus status, const char *noted) {
    g_autoptr(Cluster) cluster = node_with(masks, ranks, strstr(setting, "granted") != NULL);
    g_autoptr(GArray) diagnostics = assign(cluster, setting);
    g_autoptr(GString) found = g_string_new(NULL);
    const Node *node = cluster_node(cluster, 0);
    for (guint a = 0; a < node->assignments->len; a++) {
        const Assignment *assignment = node_assignment(node, a);
        g_string_append_printf(found, "%s%zu", a ? " " : "", assignment->index);
        for (guint slot = 0; slot < assignment->slots->len; slot++)
            g_string_append_printf(found, "%c%d", slot ? ',' : ':',
                                   node_rank_at(assignment->slots, slot)->rank);
    }
    assert_string_equal(found->str, expected);
    assert_int_equal(diagnostics->len, noted != NULL);
    if (noted) {
        assert_contains(g_array_index(diagnostics, Diagnostic, 0).text, noted);
        assert_int_equal(g_array_index(diagnostics, Diagnostic, 0).status, status);
    }
}

#define MASKS(...) (const unsigned[]){__VA_ARGS__}, G_N_ELEMENTS(((const unsigned[]){__VA_ARGS__}))

TEST(one_visible_and_all_visible_come_to_the_same) {
    assert_assigned(MASKS(15), "", "0:0 1:0 2:0 3:0", EXIT_OK, NULL);
    assert_assigned(MASKS(15, 15), "", "0:0 1:1 2:0 3:1", EXIT_OK, NULL);
    assert_assigned(MASKS(15, 15, 15, 15), "", "0:0 1:1 2:2 3:3", EXIT_OK, NULL);
    assert_assigned(MASKS(8, 4, 2, 1), "", "0:3 1:2 2:1 3:0", EXIT_OK, NULL);
    assert_assigned(MASKS(3, 1), "", "0:1 1:0", EXIT_OK, NULL);
}

TEST(spare_ranks_idle_or_share) {
    assert_assigned(MASKS(3, 3, 3, 3, 3), "", "0:0 1:1", EXIT_OK, "3 of 5 ranks are idle");
    assert_assigned(MASKS(3, 3, 3, 3, 3), "share_devices: true", "0:0,2,4 1:1,3", EXIT_OK, NULL);
}

TEST(the_cpu_is_used_unless_gpus_were_granted) {
    assert_assigned(MASKS(0), "", "0:0", EXIT_OK, "the CPU is measured");
    assert_assigned(MASKS(0), "# granted", "", EXIT_FAILED, "the scheduler granted GPUs");
    assert_assigned(MASKS(0), "devices: gpu", "", EXIT_FAILED, "no GPU found");
    assert_assigned(MASKS(3), "devices: cpu", "2:0", EXIT_OK, NULL);
    assert_assigned(MASKS(3), "devices: all", "0:0 1:0 2:0", EXIT_OK, NULL);
}

TEST(devices_are_listed_by_index_address_or_uuid) {
    assert_assigned(MASKS(15), "devices: [3, '20:00.0', 00000000:20:00.0]", "1:0 3:0", EXIT_OK,
                    NULL);
    assert_assigned(MASKS(15), "devices: 00000000-0000-0000-0000-0000000000A2", "2:0", EXIT_OK,
                    NULL);
    assert_assigned(MASKS(1), "devices: [0, 7]", "0:0", EXIT_INCOMPLETE, "no rank sees device 7");
    assert_assigned(MASKS(1), "devices: [0, GPU-00000000-0000-0000-0000-0000000000a5]", "0:0",
                    EXIT_INCOMPLETE, "no rank on any node sees");
}

TEST(every_card_goes_once_to_a_rank_that_sees_it) {
    Random random = {17};
    for (int trial = 0; trial < 500; trial++) {
        const int ranks = 1 + (int)(random_bits(&random) % 8);
        unsigned masks[8], all = 0, assigned = 0;
        for (int rank = 0; rank < ranks; rank++) {
            const uint64_t bits = random_bits(&random);
            all |= masks[rank] = bits & bits >> 8 & 255;
        }
        g_autoptr(Cluster) cluster = node_with(masks, ranks, false);
        g_array_unref(assign(cluster, "devices: gpu"));
        const Node *node = cluster_node(cluster, 0);
        for (guint a = 0; a < node->assignments->len; a++) {
            const Assignment *assignment = node_assignment(node, a);
            const unsigned card = 1U
                                  << (node_device(node, assignment->index)->pci_address[5] - '1');
            assert_int_equal(assignment->slots->len, 1);
            assert_true(masks[node_rank_at(assignment->slots, 0)->rank] & card & ~assigned);
            assigned |= card;
        }
        assert_int_equal(assigned, all);
    }
}

static void assert_choice(const Discovery *discovery, const DeviceInfo *device, BackendId asked,
                          BackendId expected, int error_code) {
    g_autoptr(GError) error = NULL;
    BackendId chosen = BACKEND_AUTO;
    discovery_choose_backend(discovery, device, asked, &chosen, &error);
    assert_int_equal(chosen, expected);
    assert_int_equal(error ? error->code : -1, error_code);
}

TEST(auto_takes_cuda_unless_the_card_is_too_old) {
    g_autoptr(Discovery) discovery = discovery_of(1);
    const DeviceInfo card = gpu(0), *cpu = discovery_find(discovery, BACKEND_OPENCL, "host/cpu0");
    assert_choice(discovery, &card, BACKEND_AUTO, BACKEND_CUDA, -1);
    assert_choice(discovery, cpu, BACKEND_AUTO, BACKEND_OPENCL, -1);
    assert_choice(discovery, cpu, BACKEND_CUDA, BACKEND_CUDA, ERROR_UNSUPPORTED);

    SET_TEXT(g_array_index(discovery->backends[BACKEND_CUDA].devices, DeviceInfo, 0).unusable,
             "sm_52");
    assert_choice(discovery, &card, BACKEND_AUTO, BACKEND_OPENCL, -1);
    assert_choice(discovery, &card, BACKEND_CUDA, BACKEND_CUDA, ERROR_UNSUPPORTED);
    g_autoptr(Cluster) cluster = cluster_new(&(RankInfo){0}, 1);
    cluster_add_discovery(cluster, 0, g_steal_pointer(&discovery));
    g_autoptr(GArray) diagnostics = assign(cluster, "");
    assert_contains(g_array_index(diagnostics, Diagnostic, 0).text,
                    "measured through OpenCL: sm_52");
}

TEST(a_missing_driver_is_a_failure_and_no_skip) {
    g_autoptr(Discovery) discovery = discovery_of(1);
    const DeviceInfo card = gpu(0);
    g_array_set_size(discovery->backends[BACKEND_OPENCL].devices, 1);
    assert_choice(discovery, &card, BACKEND_OPENCL, BACKEND_OPENCL, ERROR_SETUP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_visible_and_all_visible_come_to_the_same),
        cmocka_unit_test(spare_ranks_idle_or_share),
        cmocka_unit_test(the_cpu_is_used_unless_gpus_were_granted),
        cmocka_unit_test(devices_are_listed_by_index_address_or_uuid),
        cmocka_unit_test(every_card_goes_once_to_a_rank_that_sees_it),
        cmocka_unit_test(auto_takes_cuda_unless_the_card_is_too_old),
        cmocka_unit_test(a_missing_driver_is_a_failure_and_no_skip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
