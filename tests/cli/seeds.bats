#!/usr/bin/env bats
# On servers with nothing planted, the studies find nothing.
load common

@test "a hundred seeds, with 2% noise" {
    server 16 "0,1" "2,3,nic"
    for seed in {1..100}; do
        simulate "{\"devices\": 4, \"noise\": 0.02, \"seed\": $seed}"
        export GPUVET_HOST=seed$seed
        gpuvet run "$ROOT/jobs/pcie-study.yaml" &>log
        gpuvet run "$ROOT/jobs/host-sizing.yaml" --set devices=0 &>log
    done
    equal "$(rows pcie growth 'map(select(.gpus == 4 and .still_grows == "yes")) | length')" 300
    equal "$(rows pcie findings .)" '[]'
    equal "$(rows host needs 'map(.to_the_host) | [length, unique]')" '[700,["not sensitive"]]'
    equal "$(rows scaling layouts 'map(.finding) | unique')" '["highest","no clear difference"]'
}
