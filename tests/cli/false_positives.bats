#!/usr/bin/env bats
# On servers with nothing planted, the studies find nothing.
load common

# In memory, since the runs make 70,000 commits.
setup() {
    folder=$(mktemp -d -p /dev/shm)
    cd "$folder" || return
}

teardown() {
    rm -rf "$folder"
}

@test "a hundred seeds, with 2% noise" {
    server 16 "0,1" "2,3,nic"
    for half in 0 1; do
        for ((seed = half; seed < 100; seed += 2)); do
            simulate "{\"devices\": 4, \"noise\": 0.02, \"seed\": $seed}"
            GPUVET_HOST=seed$seed gpuvet run "$ROOT/jobs/pcie-study.yaml" --db $half.db
            GPUVET_HOST=seed$seed gpuvet run "$ROOT/jobs/host-sizing.yaml" --db $half.db --set devices=0
        done &>/dev/null &
        halves+=($!)
    done
    wait "${halves[0]}"
    wait "${halves[1]}"
    gpuvet merge 0.db 1.db
    equal "$(rows pcie growth 'map(select(.gpus == 4 and .still_grows == "yes")) | length')" 300
    equal "$(rows pcie findings .)" '[]'
    equal "$(rows host needs 'map(.to_the_host) | [length, unique]')" '[700,["not sensitive"]]'
    equal "$(rows scaling layouts 'map(.finding) | unique')" '["highest","no clear difference"]'
}
