# Loaded, after common, by the files that need Slurm. Each file starts a private cluster of three
# nodes (or CLUSTER_NODES) with two GPUs each, and each test finds that cluster idle.
CLUSTER=$ROOT/tests/support/test-cluster.sh

setup_file() {
    if ((EUID == 0)) && unshare --pid --fork --mount --net true; then
        CLUSTER_FOLDER=$(mktemp -d /tmp/gpuvet-slurm.XXXXXX)
        export CLUSTER_FOLDER
        "$CLUSTER" up "$CLUSTER_FOLDER"
    fi
}

teardown_file() {
    [[ ${CLUSTER_FOLDER:-} ]] || return 0
    "$CLUSTER" down "$CLUSTER_FOLDER"
    rm -rf "$CLUSTER_FOLDER"
}

setup() {
    [[ ${CLUSTER_FOLDER:-} ]] || skip "a private Slurm needs root and namespaces"
    enter_test_folder
    simulate '{"devices": 2}'
    unset HWLOC_COMPONENTS
    # LeakSanitizer cannot stop the threads of a process that Slurm started.
    export ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0
    await cluster_is_idle
    first_job_id=$(on_head scontrol show config | sed -n 's/^NEXT_JOB_ID *= //p')
}

teardown() {
    [[ ${CLUSTER_FOLDER:-} ]] || return 0
    [[ ${BATS_TEST_COMPLETED:-} ]] || find . \( -name '*.log' -o -name 'slurm-*.out' \) -exec tail -v -n 20 {} +
    on_head scancel --user=root
    on_head scontrol update PartitionName=gpu State=UP
    on_head sinfo --noheader --states=drain --partition=gpu --format=%N |
        while read -r nodes; do on_head scontrol update NodeName="$nodes" State=resume; done
}

on_head() {
    timeout 150 "$CLUSTER" exec "$CLUSTER_FOLDER" "$@"
}

# job_id N: Slurm's id of this test's Nth job. A submission's last job is the one that collects.
job_id() {
    echo $((first_job_id + $1 - 1))
}

job_is() {
    [[ $(on_head squeue --noheader --states=all --jobs="$1" --format=%T) == "$2" ]]
}

queue_is_empty() {
    equal "$(on_head squeue --noheader)" ""
}

cluster_is_idle() {
    queue_is_empty && equal "$(on_head sinfo --noheader --partition=gpu --format='%D %t')" "${CLUSTER_NODES:-3} idle"
}
