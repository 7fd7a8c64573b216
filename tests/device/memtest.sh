#!/usr/bin/env bash
# memtest passes sound memory, and finds and locates a flipped bit, a stuck bit and two addresses
# that share their memory.
source "$(dirname "$0")/common.bash"

fact() {
    echo "json_extract(facts, '\$.$1')"
}

# The faults lie in different buffers: past 4 GiB on a GPU, and past PoCL's largest buffer.
if [[ $kind == gpu ]]; then
    size=$(((4 << 30) + 4112)) low=0x1f408 high=0x100001008
else
    size=$(((256 << 20) + 4112)) low=0x1f408 high=0x10001008
    export POCL_MEMORY_LIMIT=1
fi
small='{benchmark: memtest, size: 300016, pattern: [all, address, walking_bits, moving_inversions, random]}'
large="{benchmark: memtest, size: $size, pattern: [address, moving_inversions]}"

# test_memory FAULT STATUS CASE: the small size needs a sweep of this cache before each check.
test_memory() {
    GPUVET_CACHE_BYTES=262144 with_fault "$1" run_job "$2" <<<"measure: {max_time: 1ms}
benchmarks: [$3]"
}

test_memory none 0 "$small, $large"
expect_all "sound memory passes" "status = 'ok' AND $(metric memory_errors) = 0 AND $(metric tested_bytes) = json_extract(params, '$.size')"
expect_all "all patterns read or write each word 51 times" "bytes = 51 * 300016" "params LIKE '%all%'"

# located WHAT OFFSET CONDITION
located() {
    expect_all "$1 is found and located" "status = 'wrong' AND $(fact error_offsets) = '$2' AND $(metric tested_bytes) > 0 AND $3"
}

for plant in "$low $small" "$high $large"; do
    export GPUVET_FAULT_OFFSET=${plant%% *}
    test_memory flipped_bit 1 "${plant#* }"
    located "a flipped bit" "$GPUVET_FAULT_OFFSET" "$(fact error_masks) = '0x1000000000' AND $(metric memory_errors) = 1
        AND reason LIKE '1 wrong read of 1 word in % at offset $GPUVET_FAULT_OFFSET, bit mask 0x1000000000 is _ and should be _'"
    test_memory stuck_bit 1 "${plant#* }"
    located "a stuck bit" "$GPUVET_FAULT_OFFSET" "$(fact error_masks) = '0x1000000000' AND $(fact error_bits) = '0x1000000000'
        AND reason LIKE '%bit mask 0x1000000000 is 1 and should be 0%'"
done
gpuvet report fleet --section alerts >alerts.txt
grep -q "$high" alerts.txt || fail "the alert does not locate the fault: $(cat alerts.txt)"

GPUVET_FAULT_OFFSET=$low GPUVET_FAULT_ALIAS=$high test_memory aliased 1 "{benchmark: memtest, size: $size, pattern: address}"
located "an aliased address" "$low" "reason LIKE '%offset $low holds the data of offset $high%'"

# Free memory, with a third of the device's held by another process, and then with two thirds.
memory=$(gpuvet query --format csv "SELECT memory_bytes FROM devices LIMIT 1" | tail -n 1)
all_free='{benchmark: memtest, pattern: address}'
GPUVET_HELD_BYTES=$((memory / 3)) test_memory none 0 "$all_free"
expect_all "what is free is tested" "$(metric tested_bytes) BETWEEN 0.62 * $memory AND 0.67 * $memory"
expect_all "the case and its work are the same whatever is free" "workload_key = 'memtest/1 pattern=address size=100%' AND bytes = 4 << 30"
expect_all "the rate counts the bytes that were tested" "abs($(metric operations_per_sample) * (1 << 30) / $(metric tested_bytes) - 1) < 1e-6"
GPUVET_HELD_BYTES=$((memory * 2 / 3)) test_memory none 1 "$all_free"
expect_all "a card that is mostly in use does not pass" "cause = 'setup' AND reason LIKE 'another process holds%'"

test_memory no_room 1 "$all_free"
expect_all "a card on which nothing can be allocated does not pass" "status = 'error' AND cause = 'setup' AND reason LIKE 'another process holds%'"
# In so small a memory, even memtest's smallest buffer is too large to blame another process.
if [[ $kind == cpu ]]; then
    GPUVET_MEMORY_BYTES=$((48 << 20)) test_memory no_room 1 "$all_free"
    expect_all "a share does not shrink to nothing" "status = 'skipped' AND reason LIKE '%out of memory%'"
fi
