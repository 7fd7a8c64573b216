#!/usr/bin/env bats
# gpuvet import of nccl-tests, rccl-tests, OSU and ib_write_bw. The outputs are made up, and are the fuzz target's seeds too.
load common

INPUTS=$ROOT/tests/fuzz/inputs/import

# A line for each group of results: operation, size, path, members, concurrency, and the rate or the status.
groups() {
    sql "SELECT trim(printf('%s %s %s %d/%d %s %s', coalesce(json_extract(params, '$.operation'), benchmark), json_extract(params, '$.size'),
                            coalesce(json_extract(params, '$.path'), 'device'), count(*), members,
                            coalesce(json_extract(changed_conditions, '$.concurrency'), '-'), coalesce(round(max(rate), 3), status)))
         FROM results GROUP BY group_id ORDER BY min(result_key)" | paste -sd ';'
}

# imported SED_SCRIPT INPUT [NAME]: the groups of the changed input, alone in a database.
imported() {
    rm -f gpuvet.db
    sed "$1" "$INPUTS/$2" >"${3:-changed.txt}"
    gpuvet import "${3:-changed.txt}" >/dev/null
    groups
}

# refused TEXT SED_SCRIPT INPUT
refused() {
    sed "$2" "$INPUTS/$3" >changed.txt
    says 2 "$1" gpuvet import changed.txt
}

@test "nccl-tests' rows become collectives of all ranks, and a wrong count a failure without a rate" {
    says 0 "check FAILED in 2 results" gpuvet import "$INPUTS/nccl_tests.txt"
    equal "$(groups)" "all_reduce 1048576 device 4/4 cluster 6.144;all_reduce 16777216 device 4/4 cluster 12.288;\
all_gather 1048576 device 2/2 - 16.384;all_gather 16777216 device 2/2 - wrong"
    equal "$(sql "SELECT DISTINCT host, backend, json_extract(params, '$.library'), json_extract(params, '$.precision'), reason FROM results ORDER BY 1, 5" | paste -sd ';')" \
        "alpha|cuda|nccl|fp32|;beta|cuda|nccl|fp32|;gamma|rocm|rccl|fp64|;gamma|rocm|rccl|fp64|the test counted 12 wrong elements"
    equal "$(sql "SELECT nodes, round(total_rate, 3) FROM device_groups WHERE members = 4 ORDER BY 2" | xargs)" "2|6.144 2|12.288"
    contains "$(brief report)" "2 FAILED"
    equal "$(gpuvet report | grep -c '16 MiB all-reduce')" 1
    sed 's/$/\r/' "$INPUTS/nccl_tests.txt" >again.txt
    equal "$(gpuvet import again.txt --format json | jq '.[0].added')" 0
}

@test "the old column of errors counts only in a run that failed" {
    local first="reduce_scatter 4096 device 4/4 -" last="reduce_scatter 4194304 device 4/4 -"
    equal "$(imported '' nccl_tests_old.txt)" "$first 0.192;$last 6.144"
    equal "$(imported 's/0 OK/2 FAILED/' nccl_tests_old.txt)" "$first 0.192;$last wrong"
    equal "$(imported 's/0 OK/2 FAILED/; s/2e-07/0e+00/g' nccl_tests_old.txt)" "$first wrong;$last wrong"
}

@test "the operation is told from the columns, and is never guessed between all_gather and alltoall" {
    local second='1,/concluded/d; s/1 FAILED/0 OK/; /^ *16777216/d'
    equal "$(imported "$second; s/0\$/N\/A/" nccl_tests.txt)" "all_to_all 1048576 device 2/2 - 16.384"
    equal "$(imported "$second; s/ 65536 \(.*\)-1\(.*\)16.38/131072 \1 0\232.77/" nccl_tests.txt)" "broadcast 1048576 device 2/2 - 32.768"
    equal "$(imported 's/ sum / /' nccl_tests_old.txt | cut -d ' ' -f 1)" all_to_all
    equal "$(imported 's/ sum / /; s/redop//' nccl_tests_old.txt | cut -d ' ' -f 1)" all_gather
    local unchecked="$second; /double/s/      0/ N\/A/g"
    refused "all_gather_perf and alltoall_perf both print these columns" "$unchecked" nccl_tests.txt
    equal "$(imported "$unchecked" nccl_tests.txt alltoall.log | cut -d ' ' -f 1)" all_to_all
    equal "$(imported "$unchecked; /^\$/c ./build/all_gather_perf -g 2" nccl_tests.txt | cut -d ' ' -f 1)" all_gather
    refused "names all_gather_perf, but these columns are those of reduce_scatter" '1i all_gather_perf is done' nccl_tests_old.txt
    refused "reduce (2)" '/float/s/ sum / sum 0 /' nccl_tests_old.txt
    refused "half (3)" 's/float/half/' nccl_tests_old.txt
}

@test "nccl-tests' output that is cut off, or lacks a rank, is refused" {
    refused "the file is cut off here" '/Out of bounds/,$ d' nccl_tests_old.txt
    refused "the one before is cut off" '/0 OK/d' nccl_tests.txt
    refused "the test failed, so nothing" '/Out of bounds/,$ c delta: Test NCCL failure common.cu:1' nccl_tests_old.txt
    refused "rank 1 was expected here" '/Rank  1/d' nccl_tests_old.txt
    refused "is the list of ranks whole?" '/Rank  [23]/d' nccl_tests_old.txt
}

@test "OSU's bandwidths and latencies are counted as gpuvet counts them" {
    equal "$(imported '' osu.txt)" "exchange 4096 device 1/2 - 1.5;exchange 1048576 device 1/2 - 12.0;exchange 8 host 1/2 - 0.004;all_gather 1048576 host 4/4 cluster 6.144"
    equal "$(imported '8,$ d; /^4096/d; s/Pass/\x1b[31mFail\x1b[0m/; s/ /\xc2\xa0/g' osu.txt)" "exchange 1048576 device 1/2 - wrong"
    equal "$(imported '8,$ d; /^4096/d; s/Bi-Directional Bandwidth/Multiple Bandwidth \/ Message Rate/; s/# Datatype.*/# [ pairs: 4 ] [ window size: 64 ]/' osu.txt)" \
        "exchange 1048576 device 4/8 node 6.0"
    equal "$(imported '1,12d; /^1 /d; s/Allgather/Allreduce/; s/^# ranks.*/[0] MPI startup(): 0 11 a {0}\n[0] MPI startup(): 1 12 a {1}/' osu.txt)" \
        "all_reduce 262144 host 2/2 - 2.048"
    refused "add a line such as '# ranks: 16, nodes: 2'" '/ranks/d' osu.txt
    refused "sums of another type than MPI_FLOAT" '1,12d; s/Allgather\(.*\)/Allreduce\1\n# Datatype: MPI_CHAR./' osu.txt
    refused "cut off" '/^[0-9]/d' osu.txt
}

@test "ib_write_bw's units are converted, and the server's and the client's rows count once" {
    local both="exchange 65536 host 1/2 - 8.389;exchange 1048576 host 1/2 - 10.486"
    equal "$(imported '' ib_write_bw.txt)" "$both"
    equal "$(imported p ib_write_bw.txt)" "$both"
    equal "$(imported '/^ 65536/d; s/MB.sec/Gb\/sec/g; s/10000.00/200.00/; s/BW Test/Bidirectional &/; 1i allocated GPU buffer address at 0x1' ib_write_bw.txt)" \
        "exchange 1048576 device 1/2 - 12.5"
    refused "the file is cut off here" '$ d' ib_write_bw.txt
}

@test "compare sets imported figures beside gpuvet's own" {
    printf '%s\n' 'tags: {by: gpuvet}' 'measure: {max_time: 1ms, min_samples: 6}' 'benchmarks:' \
        '  - {benchmark: collective, operation: all_gather, size: 1MiB, precision: fp64, concurrency: node}' \
        '  - {benchmark: exchange, size: 1MiB, path: host}' >job.yaml
    gpuvet run job.yaml
    sed '1,/concluded/d' "$INPUTS/nccl_tests.txt" >rccl.txt
    gpuvet import rccl.txt "$INPUTS/ib_write_bw.txt" --tag by=others
    equal "$(gpuvet compare tag:by=others tag:by=gpuvet --section ratios --format json | jq -r 'map("\(.benchmark) \(.a_rate * 1000 | round)") | sort | join(";")')" \
        "collective 16384;exchange 10486"
}
