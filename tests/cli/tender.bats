#!/usr/bin/env bats
# report tender, against scores that can be worked out on paper, and vendors who try to raise theirs.
load common

# An FFT and a triad take 1 and 4 ms on a T4, and 0.5 and 1 ms on an L4. The A10 has only an FFT.
figures() {
    printf '%s\n' 'gpu,benchmark,value,unit,host' T4,fft,1,ms,a T4,stream,4,ms,a L4,fft,0.5,ms,b L4,stream,1,ms,b A10,fft,0.25,ms,c >figures.csv
    gpuvet import figures.csv
}

# loaner VENDOR SIMULATION [JOB_LINE...]: two cases on that vendor's machine.
loaner() {
    simulate "$2"
    printf '%s\n' "tags: {vendor: $1}" "${@:3}" 'benchmarks: [{benchmark: stream, size: 1GiB}, {benchmark: transfer, size: 1GiB}]' >job.yaml
    GPUVET_HOST=$1 gpuvet run job.yaml
}

@test "tender is a geometric mean of measured results, also in the stock shell" {
    loaner acme '{"plants": [{"model": "Tesla T4"}, {"benchmark": "stream", "speed": 0.046875}]}'
    loaner zenith '{"plants": [{"model": "NVIDIA L4"}, {"benchmark": "stream", "speed": 0.9}, {"benchmark": "transfer", "speed": 0.25}]}'
    figures
    printf '%s\n' offer,price,gpu,servers,tag a,1000,T4,1,vendor=acme z,4000,L4,2, paper,1,A10,1, >quotes.csv
    gpuvet import quotes.csv
    equal "$(rows tender scores 'map([.offer, .rank, (.score // 0 | round)])')" '[["z",1,150],["a",2,100],["paper",null,0]]'
    equal "$(rows tender scores 'map(.score // 0 | round)' --param reference=z)" '[100,67,0]'
    contains "$(sqlite3 -bail gpuvet.db <"$ROOT/scripts/reports/tender.sql")" "z scores highest"

    for currency in USD EUR; do
        printf '%s\n' offer,price,gpu "in $currency,5 $currency,T4" >quotes.csv
        gpuvet import quotes.csv --db "$currency.db"
    done
    gpuvet merge USD.db EUR.db
    contains "$(gpuvet report tender)" "in EUR has no score: it is in EUR"
    equal "$(rows tender scores 'map(select(.rank) | .offer) | sort')" '["a","in USD","z"]'
}

@test "a loaner that gave a wrong answer, an impossible figure or another card is not taken on trust" {
    run -1 loaner wrong '{"devices": 2, "plants": [{"model": "Tesla T4"}, {"device": 1, "fault": "wrong"}]}'
    loaner fast '{"plants": [{"model": "Tesla T4", "speed": 5}]}'
    loaner other '{}'
    printf '%s\n' offer,price,gpu,host w,1,T4,wrong f,100,T4,fast o,100,T4,other >quotes.csv
    gpuvet import quotes.csv
    equal "$(rows tender scores 'map(select(.rank).offer)')" '["o"]'
    contains "$(gpuvet report tender)" "o quotes Tesla T4, and was measured on Simulated GPU"
}
