#!/usr/bin/env bats
# cost and report tender, against figures that can be worked out on paper.
load common

# ranking JQ_FILTER OPTION...
ranking() {
    gpuvet cost --format json "${@:2}" 2>stderr | jq -c "def r: if . then . * 100 | round / 100 else . end; $1"
}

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

@test "a mix is a sum of times, and the cost is over the years of use" {
    figures
    printf '%s\n' offer,price,gpu,gpus,servers,watts,host cheap,1000,T4,1,1,100, fast,5000,L4,2,1,500, worse,6000,T4,1,2,, part,10,A10,1,1,,c >quotes.csv
    mix=(quotes.csv --work 'fft weight=2' --work stream)
    # A unit takes 6 ms or 2 ms. A year is 31,557,600 s.
    equal "$(ranking 'map([.offer, .rank, (.work_a_second | r), (.cost_a_billion | r), .finding, .beaten_by])' "${mix[@]}" --years 1)" \
        '[["fast",1,1000,158.44,"best",null],["cheap",2,166.67,190.13,"dearer",null],["worse",3,333.33,570.39,"dearer","fast"],["part",null,null,null,"incomplete",null]]'
    contains "$(cat stderr)" "It would win below a price of 833."
    contains "$(cat stderr)" "part is incomplete, and not ranked"
    # 8,766 h at half use: 100 W cost 438.30, and 500 W 2,191.50.
    equal "$(ranking '.[:2] | map([.offer, (.energy_cost | r), (.break_even_price | r), .finding])' "${mix[@]}" --years 1 --use 50% --electricity 1)" \
        '[["fast",2191.5,6438.3,"best"],["cheap",438.3,760.28,"dearer"]]'
    equal "$(ranking 'map([.offer, .finding])[:2]' "${mix[@]}" --budget "\$4,999")" '[["cheap","best"],["fast","over budget"]]'
    says 3 "" gpuvet cost "${mix[@]}" --budget 5
}

@test "a card that was not measured is predicted, and a near thing is too close to call" {
    gpuvet import "$ROOT/jobs/figures.csv" "$ROOT/jobs/quotes.csv"
    equal "$(sql "SELECT gpu, price, currency FROM offers" | xargs)" "GeForce RTX 2080 Ti|1200.0|USD Quadro GV100|9000.0|USD"
    equal "$(ranking 'map([.basis, .finding, .cost_low < .cost_a_billion])' --work 'fft shape=1024x1024')" \
        '[["predicted","best",true],["predicted","too close to call",true]]'
    says 2 "several cases match" gpuvet cost --work fft
    says 2 "no result matches" gpuvet cost --work 'fft shape=7'
    says 2 "did you mean 'shape'" gpuvet cost --work 'fft shap=7'
    says 2 "--budget is in EUR" gpuvet cost --budget 5000€
    says 2 "--years: " gpuvet cost --years -1
}

@test "a fault in the quotes is told even without a database" {
    printf '%s\n' offer,price,gpu a,-5,T4 >quotes.csv
    says 2 "quotes.csv:2:2: price" gpuvet cost quotes.csv
    says 2 "there is no database" gpuvet cost "$ROOT/jobs/quotes.csv"
}

@test "GPUs that share a link count at the speed that they had together" {
    loaner acme '{"devices": 2, "plants": [{"model": "Tesla T4"}], "limits": [{"devices": [0, 1], "rate": 12.6}]}' 'concurrency: [alone, node]'
    loaner zenith '{"devices": 2, "plants": [{"model": "Tesla T4"}]}' 'concurrency: [alone, node]'
    printf '%s\n' offer,price,gpu,gpus,tag a,100,T4,2,vendor=acme z,150,T4,2,vendor=zenith '=one,100,T4,1,vendor=acme' >quotes.csv
    equal "$(ranking 'map([.offer, .basis, (.work_a_second | round)]) | sort' quotes.csv --work transfer)" '[["=one","measured",12],["a","measured",12],["z","measured",23]]'
    contains "$(cat stderr)" "z: its speed is that measured with 2 GPUs at once"
    contains "$(gpuvet cost quotes.csv --format csv)" ",'=one,"
}

@test "a case that failed on a card is not made up for by a prediction" {
    loaner acme '{"plants": [{"model": "Tesla T4"}]}'
    run -1 loaner zenith '{"plants": [{"model": "NVIDIA L4"}, {"benchmark": "stream", "fault": "wrong"}]}'
    printf '%s\n' offer,price,gpu a,100,T4 z,1,L4 >quotes.csv
    equal "$(ranking 'map(.finding)' quotes.csv)" '["best","incomplete"]'
    contains "$(cat stderr)" "it failed on this card"
}

@test "an offer in another currency is not ranked" {
    loaner acme '{"plants": [{"model": "Tesla T4"}]}'
    for currency in USD EUR; do
        printf '%s\n' offer,price,gpu "in $currency,5 $currency,T4" >quotes.csv
        gpuvet import quotes.csv --db "$currency.db"
    done
    gpuvet merge USD.db EUR.db
    says 0 "the offer 'in EUR' is not ranked: it is in EUR" gpuvet cost --work 'stream size=1GiB'
}

@test "contention that was not measured widens the interval, and three GPUs do not beat four" {
    loaner acme '{"devices": 4, "plants": [{"model": "Tesla T4"}], "limits": [{"devices": [0, 1, 2, 3], "rate": 12.6}]}' 'concurrency: [alone, node]'
    loaner zenith '{"plants": [{"model": "Tesla T4"}]}'
    printf '%s\n' offer,price,gpu,gpus,host four,100,T4,4,acme three,100,T4,3,acme z,200,T4,4,zenith >quotes.csv
    equal "$(ranking 'map([.offer, .basis, (.work_a_second | round), .finding == "dearer"]) | sort' quotes.csv --work transfer)" \
        '[["four","measured",12,false],["three","predicted",12,false],["z","predicted",47,false]]'
    contains "$(cat stderr)" "Perhaps much slower"
}

@test "a loaner that gave a wrong answer, an impossible figure or another card is not taken on trust" {
    run -1 loaner wrong '{"devices": 2, "plants": [{"model": "Tesla T4"}, {"device": 1, "fault": "wrong"}]}'
    loaner fast '{"plants": [{"model": "Tesla T4", "speed": 5}]}'
    loaner other '{}'
    printf '%s\n' offer,price,gpu,host w,1,T4,wrong f,100,T4,fast o,100,T4,other >quotes.csv
    gpuvet import quotes.csv
    equal "$(ranking 'map(select(.rank | not).offer)')" '["w"]'
    contains "$(cat stderr)" "doubtful timer: f."
    contains "$(cat stderr)" "o quotes Tesla T4, and was measured on Simulated GPU"
}
