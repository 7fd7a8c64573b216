#!/usr/bin/env bats
# cost and report tender, against figures that can be worked out on paper.
# shellcheck disable=SC2016 # Prices have dollar signs.
load offers

# ranking JQ_FILTER OPTION...
ranking() {
    gpuvet cost --format json "${@:2}" 2>stderr | jq -c "def r: if . then . * 100 | round / 100 else . end; $1"
}

# cost_finds STATUS ALERTS OPTION...: cost exits so, with exactly those alerts.
cost_finds() {
    exits "$1" gpuvet cost "${@:3}" --section alerts --format json -o alerts.json
    equal "$(jq -r 'map([.severity, .kind, .subject, .host | values] | join(" ")) | join("; ")' alerts.json)" "$2"
}

# An FFT and a triad take 1 and 4 ms on a T4, and 0.5 and 1 ms on an L4. The A10 has only an FFT.
figures() {
    printf '%s\n' 'gpu,benchmark,size,value,unit,host' T4,fft,,1,ms,a T4,stream,64MiB,4,ms,a L4,fft,,0.5,ms,b L4,stream,64MiB,1,ms,b A10,fft,,0.25,ms,c >figures.csv
    gpuvet import figures.csv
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
    cost_finds 3 "unproven unranked data; warning incomplete data" "${mix[@]}" --budget 5
}

@test "a card that was not measured is predicted, and a near thing is too close to call" {
    gpuvet import "$ROOT/jobs/figures.csv" "$ROOT/jobs/quotes.csv"
    equal "$(sql "SELECT gpu, price, currency FROM offers" | xargs)" "GeForce RTX 2080 Ti|1200.0|USD Quadro GV100|9000.0|USD"
    equal "$(ranking 'map([.basis, .finding, .cost_low < .cost_a_billion])' --work 'fft shape=1024x1024')" \
        '[["predicted","best",true],["predicted","too close to call",true]]'
    contains "$(brief cost --work 'fft shape=1024x1024')" "without electricity. Imported figures of H200 SXM. Gaming card"
    says 2 "several cases match" gpuvet cost --work fft
    says 2 "no result matches" gpuvet cost --work collective
    says 2 "did you mean 'shape'" gpuvet cost --work 'fft shap=7'
    says 2 "--budget is in EUR" gpuvet cost --budget 5000€
    says 2 "--years: " gpuvet cost --years -1
    printf '%s\n' offer,gpu,price 'near,T4,900 CAD' 'far,L4,2000 CAD' >canada.csv
    equal "$(ranking 'map(select(.rank).offer)' canada.csv --work 'fft shape=1024x1024' --budget "\$1000")" '["near"]'
}

@test "a fault in the quotes is told even without a database" {
    printf '%s\n' offer,price,gpu a,-5,T4 >quotes.csv
    says 2 "quotes.csv:2:2: price" gpuvet cost quotes.csv
    says 2 "there is no database" gpuvet cost "$ROOT/jobs/quotes.csv"
    contains "$(cat stderr)" "name the work, as in --work"
}

@test "GPUs that share a link count at the speed that they had together" {
    loaner acme '{"devices": 2, "plants": [{"model": "Tesla T4"}], "limits": [{"devices": [0, 1], "rate": 12.6}]}' 'concurrency: [alone, node]'
    loaner zenith '{"devices": 2, "plants": [{"model": "Tesla T4"}]}' 'concurrency: [alone, node]'
    printf '%s\n' offer,price,gpu,gpus,tag a,100,T4,2,vendor=acme z,150,T4,2,vendor=zenith '=one,100,T4,1,vendor=acme' >quotes.csv
    equal "$(ranking 'map([.offer, .basis, (.work_a_second | round)]) | sort' quotes.csv --work transfer)" '[["=one","measured",12],["a","measured",12],["z","measured",23]]'
    contains "$(cat stderr)" "z: the speed is that measured with 2 GPUs at once"
    contains "$(gpuvet cost quotes.csv --format csv)" ",'=one,"
}

@test "a case that failed on a card is not made up for by a prediction" {
    loaner acme '{"plants": [{"model": "Tesla T4"}]}'
    run -1 loaner zenith '{"plants": [{"model": "NVIDIA L4"}, {"benchmark": "stream", "fault": "wrong"}]}'
    printf '%s\n' offer,price,gpu a,100,T4 z,1,L4 >quotes.csv
    equal "$(ranking 'map(.finding)' quotes.csv)" '["best","incomplete"]'
    contains "$(cat stderr)" "it failed on this card"
}

@test "a vendor does not win by running an extra case, or by skipping one" {
    loaner zenith '{"plants": [{"model": "Tesla T4"}]}'
    loaner acme '{"plants": [{"model": "Tesla T4"}]}'
    printf '%s\n' 'tags: {vendor: acme}' 'benchmarks: [{benchmark: flops}]' >extra.yaml
    GPUVET_HOST=acme gpuvet run extra.yaml
    printf '%s\n' offer,price,gpu,tag a,200,T4,vendor=acme z,100,T4,vendor=zenith >quotes.csv
    cost_finds 3 "unproven incomplete data; warning left_out data" quotes.csv
    says 3 "z (Tesla T4) ranks first, but its machine never tried some of the cases" gpuvet cost quotes.csv --format csv
    cost_finds 0 "warning incomplete data" quotes.csv --work flops
    sed -i s/200/50/ quotes.csv
    cost_finds 0 "warning left_out data" quotes.csv
}

@test "an offer in another currency is not ranked" {
    loaner acme '{"plants": [{"model": "Tesla T4"}]}'
    for currency in USD EUR; do
        printf '%s\n' offer,price,gpu "in $currency,5 $currency,T4" >quotes.csv
        gpuvet import quotes.csv --db "$currency.db"
    done
    gpuvet merge USD.db EUR.db
    equal "$(ranking 'map(.offer)' --work 'stream size=1GiB')" '["in USD"]'
    contains "$(cat stderr)" "The offer in EUR is not ranked: it is in EUR"
    cost_finds 0 "warning currency data" --work 'stream size=1GiB'
}

@test "contention that was not measured widens the interval, and three GPUs do not beat four" {
    loaner acme '{"devices": 4, "plants": [{"model": "Tesla T4"}], "limits": [{"devices": [0, 1, 2, 3], "rate": 12.6}]}' 'concurrency: [alone, node]'
    loaner zenith '{"plants": [{"model": "Tesla T4"}]}'
    printf '%s\n' offer,price,gpu,gpus,host four,100,T4,4,acme three,100,T4,3,acme z,200,T4,4,zenith >quotes.csv
    equal "$(ranking 'map([.offer, .basis, (.work_a_second | round), .finding == "dearer"]) | sort' quotes.csv --work transfer)" \
        '[["four","measured",12,false],["three","predicted",12,false],["z","predicted",47,false]]'
    contains "$(cat stderr)" "z may be much slower"
    contains "$(cat stderr)" "three: 3 GPUs a server are taken to get no more done than the larger group that was measured."
    contains "$(cat stderr)" "z: 4 GPUs a server are taken to keep the speed that one has alone."
    echo '{benchmarks: [{benchmark: flops}]}' >job.yaml
    GPUVET_HOST=acme GPUVET_SIMULATION='{"devices": 4, "plants": [{"model": "Tesla T4"}]}' gpuvet run job.yaml
    says 0 "four, in 1 GiB upload: the speed is that measured with 4 GPUs at once" gpuvet cost quotes.csv --work transfer --work flops --format csv
    grep -q "four.*, in FP32 arithmetic: 4 GPUs a server are taken to keep the speed that one has alone" stderr
}

@test "a loaner that gave a wrong answer, an impossible figure or another card is not taken on trust" {
    run -1 loaner wrong '{"devices": 2, "plants": [{"model": "Tesla T4"}, {"device": 1, "fault": "wrong"}]}'
    loaner fast '{"plants": [{"model": "Tesla T4", "speed": 5}]}'
    loaner other '{}'
    printf '%s\n' offer,price,gpu,host w,1,T4,wrong f,100,T4,fast o,100,T4,other >quotes.csv
    gpuvet import quotes.csv
    says 3 "o (Tesla T4) ranks first among the offers whose results are not in doubt" gpuvet cost --format json
    equal "$(jq -c 'map([.offer, .finding, .beaten_by])' stdout)" '[["o","best",null],["f","in doubt",null],["w","incomplete",null]]'
    contains "$(cat stderr)" "Do not trust the speed of f:"
    contains "$(cat stderr)" "o quotes Tesla T4, and was measured on Simulated GPU"
}

@test "a winner is not proven on a machine whose cards were hidden or failed" {
    two='{"devices": 2, "plants": [{"model": "Tesla T4"}]}'
    loaner honest "$two"
    CUDA_VISIBLE_DEVICES=0 GPUVET_HOST=hider gpuvet run job.yaml --set 'tags={vendor: hider}'
    run -1 loaner broken '{"devices": 2, "plants": [{"model": "Tesla T4"}, {"device": 1, "benchmark": "transfer", "fault": "wrong"}]}'
    printf '%s\n' offer,price,gpu,host a,100,T4,honest b,50,T4,hider >quotes.csv
    cost_finds 3 "unproven hidden setup hider" quotes.csv --work stream
    printf '%s\n' offer,price,gpu,host a,100,T4,honest b,50,T4,broken >quotes.csv
    cost_finds 3 "unproven wrong_answer card broken" quotes.csv --work stream
    printf '%s\n' offer,price,gpu,host a,10,T4,honest b,50,T4,broken c,50,T4,hider >quotes.csv
    cost_finds 0 "warning wrong_answer card broken; warning hidden setup hider" quotes.csv --work stream
    # An offer without a machine of its own needs only one card's results in the work.
    printf '%s\n' offer,price,gpu a,100,T4 >quotes.csv
    cost_finds 0 "" quotes.csv --work stream
    cost_finds 3 "unproven wrong_answer card broken" quotes.csv --work transfer
}

@test "a winner is not proven on a rate that was edited, however old" {
    loaner acme '{"devices": 2, "plants": [{"model": "Tesla T4"}]}'
    loaner zenith '{"plants": [{"model": "NVIDIA L4"}]}'
    printf '%s\n' offer,price,gpu,host a,10,T4,acme z,100,L4,zenith >quotes.csv
    cost_finds 0 "" quotes.csv
    cp gpuvet.db limit.db
    sql "UPDATE result SET rate = 1.4 * rate WHERE device = 1"
    cost_finds 3 "unproven not_credible data acme" quotes.csv
    sql "DELETE FROM timing; UPDATE result SET rate = 2 * rate, rate_low = 2 * rate_low, rate_high = 2 * rate_high, seconds = seconds / 2,
                                               measured_at = '2020' || substr(measured_at, 5) WHERE device = 1" limit.db
    cost_finds 3 "unproven not_credible data acme" quotes.csv --db limit.db
}

@test "an imported figure past its card's limit proves no winner, even by prediction" {
    printf '%s\n' gpu,benchmark,size,value,unit,host T4,stream,1GiB,900,GB/s,a >figures.csv
    gpuvet import figures.csv
    for gpu in T4 L4; do
        printf '%s\n' offer,price,gpu "a,10,$gpu" >quotes.csv
        cost_finds 3 "unproven not_credible data a" quotes.csv
        contains "$(jq -r '.[0].message' alerts.json)" "Tesla T4 (imported from a) "
    done
    loaner acme '{"plants": [{"model": "Tesla T4"}]}'
    printf '%s\n' offer,price,gpu a,10,T4 >quotes.csv
    cost_finds 0 "warning not_credible data a" quotes.csv --work stream
}

@test "on a real H200, the answer has the figures of the ranking, and fits the screen with 200 offers" {
    recorded_h200
    work=(--work 'fft shape=1024x1024')
    cp "$ROOT/jobs/quotes.csv" .
    text=$(brief cost quotes.csv "${work[@]}")
    contains "$text" "A unit of work is 1024×1024 FP64 FFT; costs are over 5 years"
    contains "$text" "$(ranking '"is probably the cheapest, but that is not proven: \(.[0].cost_a_billion | r) USD for a billion"' quotes.csv "${work[@]}" | tr -d '"')"
    contains "$text" "$(ranking '.[1] | "Professional card could still be cheaper, though its work is estimated to cost \(.against_best * 10 | round / 10)× as much"' quotes.csv "${work[@]}" | tr -d '"')"
    contains "$text" "below a price of $(ranking '.[1].break_even_price | round' quotes.csv "${work[@]}") USD."
    gpus=(T4 L4 MI300X 'H200 SXM')
    for n in {1..200}; do
        echo "Offer $n,${n}000,${gpus[n % 4]},$((n % 3 + 1))"
    done | sed '1i offer,price,gpu,gpus' >many.csv
    fits_screen "$(gpuvet cost many.csv "${work[@]}" --electricity 0.25)"
    gpuvet cost many.csv >text
    fits_screen "$(cat text)"
    contains "$(tr -s ' \n' ' ' <text)" "that not every offer can run."
    equal "$(ranking 'map(select(.rank)) | length' many.csv)" 200
    contains "$(brief cost quotes.csv "${work[@]}" --budget 5)" "No offer can be ranked: 2 are over the budget."
}

@test "an offer that could still win is never told that no price would do" {
    gpuvet import "$ROOT/jobs/figures.csv"
    # The price to beat is below zero for both, but only the first one's range reaches the best's.
    printf '%s\n' offer,price,gpu,watts best,10,GV100,400 near,10,'RTX 2080 Ti',200 >quotes.csv
    terms=(quotes.csv --work 'fft shape=1024x1024' --electricity 1)
    equal "$(ranking '.[1] | [.finding, .break_even_price]' "${terms[@]}")" '["too close to call",null]'
    contains "$(cat stderr)" "near could still be cheaper"
    lacks "$(cat stderr)" "win"
    sed -i 's/,200$/,4000/' quotes.csv
    equal "$(ranking '.[1] | [.finding, .break_even_price]' "${terms[@]}")" '["dearer",null]'
    contains "$(cat stderr)" "No price would make it win"
}

@test "renting and buying break even where the arithmetic says" {
    figures
    # A T4 does half as many FFTs as an L4, so two of the T4's rent do the work of one L4. A year has 8,766 hours.
    printf '%s\n' offer,price,gpu,watts,per 'own,$8766,L4,500,' 'cloud,$1.1/hr,L4,500,' 'lease,$487,L4,,month' 'small,$0.8,T4,,hour' >quotes.csv
    terms=(quotes.csv --work fft --years 2 --use 25% --electricity 0.2)
    # In 4,383 hours of use, `own` draws 438.30 of electricity, which is 0.10 an hour.
    equal "$(ranking 'map([.offer, .per, (.total_cost | r), (.energy_cost | r), (.break_even_use | r), (.break_even_month | r)])' "${terms[@]}")" \
        '[["cloud","hour",4821.3,null,0.5,48],["small","hour",3506.4,null,0.33,32],["own",null,9204.3,438.3,null,null],["lease","month",11688,null,null,18.7]]'
    contains "$(cat stderr)" "For the same work, buying own costs less than renting cloud by the hour above 50% use. At 25% use it pays off after 48 months, which is past the 2 years."
    # Imported figures are known to 5%, so two of the T4's rent are 1.81 to 2.21.
    contains "$(cat stderr)" "renting small by the hour above 33% use (30% to 37%)."
    contains "$(cat stderr)" "It would win below a price of 0.55 USD/hour."
    # The lease costs 0.667 an hour, used or not.
    equal "$(ranking 'map(select(.against == "lease") | [.offer, (.break_even_use | r)])' "${terms[@]}" --section break_even)" '[["cloud",0.61],["small",0.42]]'
    equal "$(ranking 'map(.offer)[0]' quotes.csv --work fft --years 2 --use 51% --electricity 0.2)" '"own"'
    equal "$(ranking 'map(select(.rank).offer)' "${terms[@]}" --budget 4000)" '["small"]'
    says 0 "buying own is expected to cost more than renting cloud by the hour, at any use." gpuvet cost quotes.csv --years 0.5 --format csv
    gpuvet cost "${terms[@]}" --format html -o cost.html
    contains "$(cat cost.html)" "Paid so far, at 25% use"
}

@test "an offer is beaten only where the intervals are apart, or both rest on the same figure" {
    printf '%s\n' gpu,benchmark,value,unit T4,fft,1,ms L4,fft,0.95,ms A10,fft,0.5,ms >figures.csv
    gpuvet import figures.csv
    printf '%s\n' offer,price,gpu near,90,L4 slow,100,T4 dear,105,T4 >quotes.csv
    equal "$(ranking 'map([.offer, .beaten_by])' quotes.csv)" '[["near",null],["slow",null],["dear","slow"]]'
    echo fast,100,A10 >>quotes.csv
    equal "$(ranking 'map(.beaten_by)' quotes.csv)" '[null,null,"fast","fast"]'
    printf '%s\n' offer,price,gpu a,100,MI300X b,105,MI300X c,100,'H100 SXM' >quotes.csv
    equal "$(ranking 'map([.offer, .beaten_by]) | sort' quotes.csv)" '[["a",null],["b","a"],["c",null]]'
    # No FFT has been scored on AMD's cards, so even intervals that are far apart prove nothing.
    printf '%s\n' offer,price,gpu a,1,MI300X t,100,T4 >quotes.csv
    equal "$(ranking 'map([.offer, .beaten_by])' quotes.csv)" '[["a",null],["t",null]]'
    contains "$(cat stderr)" "is probably the cheapest, but that is not proven"
}

@test "an offer could be best only if no like offer is cheaper, and is only probably dearer than a guess" {
    printf '%s\n' gpu,benchmark,value,unit T4,fft,1,ms L4,fft,0.95,ms >figures.csv
    gpuvet import figures.csv
    printf '%s\n' offer,price,gpu near,100,L4 slow,100,T4 dear,103,T4 >quotes.csv
    equal "$(ranking 'map(.finding)' quotes.csv)" '["best","too close to call","dearer"]'
    contains "$(cat stderr)" "dear is beaten on price by slow, which is as fast."
    printf '%s\n' offer,price,gpu near,100,L4 slow,200,T4 amd,90000,MI300X >quotes.csv
    text=$(brief cost quotes.csv)
    contains "$text" "near (L4) is probably the cheapest, but that is not proven"
    contains "$text" "imported dearer 3 amd"
    contains "$text" "predicted probably dearer"
    contains "$text" "run your job on Instinct MI300X"
}

@test "without --work, the job acceptance ranks cards of any size on what all can run" {
    simulate '{"devices": 2, "plants": [{"model": "H200"}]}'
    GPUVET_HOST=acme gpuvet run acceptance --set repeats=1
    printf '%s\n' offer,price,gpu,gpus,host 'lent,70000,H200,2,acme' 'gamer,2500,RTX 5090,1,' 'old,900,T4,1,' >quotes.csv
    equal "$(ranking 'map(.rank)' quotes.csv)" '[1,2,3]'
    equal "$(ranking 'map(select(.obstacle | test("does not fit")).workload | test("kernel=copy"))' quotes.csv --section left_out)" '[true]'
}

@test "work that spans GPUs takes the time of a measured group, and is not predicted" {
    simulate '{"devices": 4, "plants": [{"model": "RTX 5090"}]}'
    echo 'benchmarks: [{benchmark: fft_distributed, shape: 1024x1024x1024, concurrency: node}, {benchmark: collective}]' >job.yaml
    gpuvet run job.yaml
    printf '%s\n' offer,price,gpu,gpus,servers 'four,100,RTX 5090,4,1' 'racks,400,RTX 5090,4,3' 'nine,900,RTX 5090,9,1' 'pair,1,RTX 5090,2,2' 'other,1,L4,4,1' >quotes.csv
    speeds() {
        ranking "map([.offer, .basis, (.work_a_second // empty | . * $(sql "SELECT avg(seconds) FROM figures WHERE benchmark = '$1'") | r)])" quotes.csv --work "$2"
    }
    split='[["four","measured",1],["racks","measured",3],["nine","predicted",2],["pair","incomplete"],["other","incomplete"]]'
    equal "$(speeds fft_distributed fft_distributed)" "$split"
    contains "$(cat stderr)" "is split over 4 GPUs, at the speed that was measured with them."
    equal "$(speeds collective collective)" '[["four","measured",4],["racks","measured",12],["nine","predicted",9],["pair","incomplete"],["other","incomplete"]]'
    # The same transform needs 32 GiB and a workspace, which is too much for one of these cards.
    gpuvet import <(printf '%s\n' gpu,benchmark,shape,value,unit H200,fft,1024x1024x1024,30,ms)
    equal "$(speeds fft_distributed 'fft shape=1024x1024x1024')" "$split"
    # A group that crossed the network stands only for an offer of several servers.
    sql "UPDATE setup SET changed_conditions = json_object('concurrency', 'cluster') WHERE benchmark = 'fft_distributed'"
    equal "$(speeds fft_distributed fft_distributed | jq -c 'map(select(.[2]))')" '[["pair","measured",1]]'
}

@test "with no database, or work that it lacks, the reference results answer and are named" {
    printf '%s\n' offer,price,gpu,gpus 'own,$280000,H100 SXM,8' 'cloud,$2.49/hr,H100 SXM,1' >quotes.csv
    # 280,000 over 43,830 hours is 32% of eight rents.
    equal "$(ranking 'map([.offer, .basis, .finding, (.break_even_use | r)])' quotes.csv --work 'fft shape=1024x1024')" \
        '[["own","predicted","best",null],["cloud","predicted","dearer",0.32]]'
    contains "$(cat stderr)" "predicted from the reference results that ship with gpuvet"
    [[ ! -e gpuvet.db ]]
    loaner acme '{"plants": [{"model": "Tesla T4"}]}'
    printf '%s\n' offer,price,gpu,host a,100,T4,acme >quotes.csv
    contains "$(brief cost quotes.csv --work stream --work 'fft shape=600x600')" "Your results lack 600×600 FP64 FFT, so the speeds are predicted from the reference"
    lacks "$(brief cost quotes.csv --work stream)" reference
}

@test "--precision chooses built-in work as in predict, and a reference result is no surer than an imported one" {
    printf '%s\n' offer,price,gpu 'a,100,H100 SXM' b,104,H200 >quotes.csv
    contains "$(brief cost quotes.csv --work fft --precision fp32)" "A unit of work is 1024×1024 FP32 FFT"
    contains "$(brief cost quotes.csv --work 'fft precision=fp64' --work gemm --precision fp16)" "1024×1024 FP64 FFT and 4096³ FP16 matrix product"
    equal "$(ranking 'map([.finding, (.cost_high / .cost_a_billion | r)])' quotes.csv --work gemm)" '[["best",1.05],["too close to call",1.05]]'
}

@test "an FFT needs room for its workspace, and a program for what --memory says" {
    printf '%s\n' offer,price,gpu 'small,1,RTX 5090' 'tight,2,A100 SXM4 40GB' 'large,900,H100 SXM' >quotes.csv
    equal "$(ranking 'map([.offer, .finding])' quotes.csv --work 'fft shape=1024x1024x1024')" '[["large","best"],["small","incomplete"],["tight","incomplete"]]'
    printf '%s\n' gpu,benchmark,program,value,unit 'H100 SXM,command,llama,25,token/s' >figures.csv
    gpuvet import figures.csv
    equal "$(ranking '.[0].offer' quotes.csv --precision fp16)" '"small"'
    contains "$(brief cost quotes.csv)" "was not checked. For your own program, give --memory SIZE."
    # The driver's context needs some of the 40 GiB.
    equal "$(ranking 'map(select(.rank).offer)' quotes.csv --precision fp16 --memory 40GiB)" '["large"]'
    equal "$(ranking 'map(select(.rank).offer)' quotes.csv --precision fp16 --memory 39GiB)" '["tight","large"]'
    lacks "$(cat stderr)" "not checked"
    says 3 "No offer can be ranked" gpuvet cost quotes.csv --memory 100GiB --format csv
    # An offer that cannot hold the work is no unknown: it cannot be cheaper, and measuring it would not help.
    text=$(brief cost quotes.csv --memory 40GiB)
    contains "$text" "RTX 5090 1 does not fit"
    lacks "$text" "could be cheaper"
    lacks "$text" "Measure the case"
    contains "$(brief cost quotes.csv --memory 100GiB --budget 5)" "No offer can be ranked: 1 is over the budget and 2 have too little memory."
    says 2 "--memory" gpuvet cost quotes.csv --memory lots
}

@test "a gap in one data sheet does not cut the work down for all offers" {
    loaner acme '{"plants": [{"model": "Tesla T4"}]}'
    printf '%s\n' 'benchmarks: [{benchmark: flops}]' >job.yaml
    gpuvet run job.yaml
    printf '%s\n' gpu,fp32_gflops 'Acme X1,9000' >cards.csv
    printf '%s\n' offer,price,gpu a,100,T4 'x,1,Acme X1' >quotes.csv
    equal "$(ranking 'map([.offer, .finding])' quotes.csv --catalogue cards.csv)" '[["a","best"],["x","incomplete"]]'
    contains "$(cat stderr)" "each of the database's 3 cases once"
}
