#!/usr/bin/env bats
# predict, its catalogue, and report accuracy. tests/unit/estimate.c has the model's arithmetic.
load common

# predicted JQ_FILTER OPTION...
predicted() {
    gpuvet predict --format json "${@:2}" 2>stderr | jq -c "def r: . * 100 | round / 100; $1"
}

# Big has twice Small's memory bandwidth and four times its FP64, and half its link.
two_cards() {
    printf '%s\n' gpu,vendor,architecture,year,fp32_gflops,fp64_gflops,memory_gbs,memory_gib,l2_mib,pcie_generation,pcie_width \
        Small,NVIDIA,Pascal,2016,10000,1000,500,16,0,4,16 Big,NVIDIA,Pascal,2016,10000,4000,1000,2,0,3,16 >cards.csv
    gpuvet import cards.csv
}

@test "without results, the ratios are the catalogue's" {
    ratios='map([(.compute_ratio | r), (.bandwidth_ratio | r)])'
    equal "$(predicted "$ratios" --from 'quadro fx4600' --to '8800 GTX')" '[[1.5,1.29]]'
    contains "$(cat stderr)" "Multiprocessor count and core clock mislead"
    equal "$(predicted "$ratios" --from gtx980ti --to 'RTX 2080Ti' GV100 --precision double)" '[[2.22,1.83],[39.11,2.59]]'
    equal "$(predicted 'map([.compute_ratio, .flags])' --from GV100 --to '8800 GTX,MI50' --precision fp64 | sed 's/0\.[0-9]*/x/')" \
        '[[0,["distant_generation"]],[x,["other_library"]]]'
    [[ ! -e gpuvet.db ]]
}

@test "a paper's rate is multiplied, and its time divided" {
    range='map([(.value_low | r), (.value_high | r), .unit])'
    equal "$(predicted "$range" --from 'FX 4600' --to '8800 GTX' --value '14 GFLOP/s')" '[[18,21,"GFLOP/s"]]'
    equal "$(predicted "$range" --from 'FX 4600' --to '8800 GTX' --value 9ms/step)" '[[6,7,"ms/step"]]'
    equal "$(predicted "$range" --from 'FX 4600' --to '8800 GTX' --value '14 ns/day')" '[[18,21,"ns/day"]]'
    says 2 "could be 1200 or 1.2" gpuvet predict --from GV100 --to T4 --value 1,200
    for value in '3 sec.' 1h30m 1:30 '2 GPU-hours'; do
        says 2 "could be a time or a rate" gpuvet predict --from GV100 --to T4 --value "$value"
    done
    says 2 "no figure above zero" gpuvet predict --from GV100 --to T4 --value fast
}

@test "a name that is not one card's is refused, with the candidates" {
    says 2 "H100 PCIe" gpuvet predict --from H100 --to GV100
    says 2 "does not name one GPU" gpuvet predict --from GV100 --to 'RTX 9999'
    says 2 "--to must name" gpuvet predict --from GV100
    says 2 "--from must name" gpuvet predict --to GV100
    equal "$(gpuvet catalogue gtx980ti --format json | jq -c 'map([.gpu, .l2_mib])')" '[["GeForce GTX 980 Ti",3]]'
    equal "$(gpuvet catalogue --format json | jq 'length >= 100')" true
}

@test "--catalogue corrects a card for one command, and leaves the database as it is" {
    two_cards
    before=$(cksum gpuvet.db)
    printf 'GPU;Memory GBs\nbig;1500\n' >better.csv
    equal "$(predicted 'map([.compute_ratio, .bandwidth_ratio])' --from small --to big --precision fp64 --catalogue better.csv)" '[[4,3]]'
    equal "$(cksum gpuvet.db)" "$before"
    equal "$(sql "SELECT memory_gbs FROM catalogue WHERE is_own ORDER BY 1" | xargs)" "500 1000"
}

@test "each result follows its own limit" {
    two_cards
    simulate '{"plants": [{"model": "Small"}]}'
    cat >job.yaml <<'JOB'
benchmarks:
  - {benchmark: flops, precision: [fp32, fp64]}
  - {benchmark: launch}
  - {benchmark: stream, size: 1GiB}
  - {benchmark: transfer, size: 1GiB}
  - {benchmark: stream, size: 1GiB, sm_share: 50%}
JOB
    gpuvet run job.yaml
    equal "$(predicted 'map([.benchmark, (.speedup * 10 | round / 10), .bound, .flags]) | sort' --to Big)" \
        '[["flops",1,"arithmetic",[]],["flops",4,"arithmetic",[]],["launch",1,"host",[]],["stream",2,"memory",["does_not_fit"]],["transfer",0.5,"link",[]]]'
    contains "$(cat stderr)" "Left out: 1 case that"
    equal "$(predicted 'all(.seconds_low < .seconds and .seconds < .seconds_high)' --to Big)" true
    equal "$(predicted 'map(.basis)' --to '8800 GTX' --work 'flops precision=fp64')" '["no estimate: the card has no such arithmetic"]'
    equal "$(predicted 'map(.flags)' --to MI300X --work stream)" '[["distant_generation","uncalibrated","other_library"]]'
    says 2 "matches no result" gpuvet predict --to Big --work fft
}

@test "fixed cost comes from the smallest sizes, and accuracy scores what that gives" {
    two_cards
    # Both take 50 us, and then time in step with their memory.
    {
        echo gpu,benchmark,size,value,unit
        for row in 1KiB,50.007,50.004 16MiB,169.8,109.9 256MiB,1967,1008.7; do
            IFS=, read -r size small big <<<"$row"
            printf '%s\n' "Small,stream,$size,$small,us" "Big,stream,$size,$big,us"
        done
    } >figures.csv
    gpuvet import figures.csv
    equal "$(predicted 'map(.seconds * 1e6 | round)' --from Small --to Big)" '[50,110,1008]'
    equal "$(rows accuracy scores 'last | [.cases, .p90_error_share < 0.01, .held_share]')" '[6,true,1]'
    contains "$(sqlite3 -bail gpuvet.db <"$ROOT/scripts/reports/accuracy.sql")" "nothing to score"
}

@test "a command gets the whole range, less what runs under host_share rule out" {
    two_cards
    simulate '{"plants": [{"model": "Small"}, {"work": "bound", "cores": 64}]}'
    echo 'benchmarks: [{benchmark: command, argv: [x], vars: {kind: [bound, free]}}]' >job.yaml
    gpuvet run job.yaml
    range='map([(.seconds * .speedup / .seconds_high | r), (.seconds * .speedup / .seconds_low | r), .bound])'
    equal "$(predicted "$range" --to Big)" '[[0.5,4,"unknown"],[0.5,4,"unknown"]]'
    equal "$(predicted "$range | .[0][1]" --to 'GTX 480')" 1
    contains "$(brief predict --to Big --work 'command kind=free')" "Big would run the program 'x', with kind free at between 0.5× and 4× the speed of Small. "
    gpuvet run job.yaml --set 'host_share=[100%, 25%]'
    equal "$(predicted "$range" --to Big --work 'command kind=bound')" '[[0.5,1,"host"]]'
    contains "$(gpuvet predict --to Big --all)" "narrowed by runs under host_share"
}

@test "--work means the same case in predict as in cost" {
    recorded_h200
    work=(--work 'fft shape=1024x1024')
    equal "$(predicted 'map(.params | [.precision, .batch])' --to 'RTX 4090' "${work[@]}")" '[["fp64",1]]'
    contains "$(cat stderr)" "leaves out 7 other measured cases"
    printf '%s\n' price,gpu '1,RTX 4090' >quotes.csv
    equal "$(gpuvet cost quotes.csv "${work[@]}" --section cases --format json | jq -c 'map(.seconds * 1e9 | round)')" \
        "$(predicted 'map(.seconds * 1e9 | round)' --to 'RTX 4090' "${work[@]}")"
    equal "$(predicted 'map(.params | [.precision, .batch])' --to 'RTX 4090' "${work[@]}" --precision fp32)" '[["fp32",1]]'
    equal "$(predicted 'map(.params.batch)' --to 'RTX 4090' "${work[@]}" --work 'fft shape=1024x1024 batch=64')" '[1,64]'
}

@test "on a real H200, the answer has the figures of the table, and gives no speed for work that does not fit" {
    recorded_h200
    fits_screen "$(gpuvet predict --to 'RTX 4090' MI300X)"
    fits_screen "$(gpuvet predict --to T4 L4 A10 B200 '8800 GTX' MI300X GV100)"
    contains "$(brief predict --to 'RTX 4090' --work 'fft shape=1024x1024')" \
        "would run 1024×1024 FP64 FFT at $(predicted '.[0].speedup | r' --to 'RTX 4090' --work 'fft shape=1024x1024')× the speed of H200 SXM"
    fitting='map(select(.flags | index("does_not_fit") | not).speedup) | "\(length) cases at an estimated \(min * 1000 | round / 1000)× to \(max | r)×"'
    contains "$(brief predict --to 'RTX 4090')" "$(predicted "$fitting" --to 'RTX 4090' | tr -d '"')"
    text=$(brief predict --to 'RTX 4090' --work 'stream kernel=copy size=58636672KiB')
    contains "$text" "There is no estimate on GeForce RTX 4090 for memory copy of 55.92 GiB: the work does not fit"
    lacks "$text" "×"
}

@test "a large value is written in full, and its unit is only text" {
    text=$(brief predict --from 'FX 4600' --to '8800 GTX' --value '12345 {tokens}/s')
    contains "$text" "the rate of 12345 {tokens}/s would be 18520 {tokens}/s if arithmetic limits the work, and 15870 {tokens}/s if memory does."
    fits_screen "$(gpuvet predict --from 'FX 4600' --to T4 L4 A10 B200 '8800 GTX' MI300X --value 12ms --precision fp64)"
}
