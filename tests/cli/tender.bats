#!/usr/bin/env bats
# report tender, against scores that can be worked out on paper, and vendors who try to raise theirs.
load offers

# An FFT and a triad take 1 and 4 ms on a T4, and 0.5 and 1 ms on an L4. The A10 has only an FFT.
figures() {
    printf '%s\n' 'gpu,benchmark,value,unit,host' T4,fft,1,ms,a T4,stream,4,ms,a L4,fft,0.5,ms,b L4,stream,1,ms,b A10,fft,0.25,ms,c >figures.csv
    gpuvet import figures.csv
}

@test "tender is a geometric mean of measured results, also in the stock shell" {
    loaner acme '{"plants": [{"model": "Tesla T4"}, {"benchmark": "stream", "speed": 0.046875}]}'
    loaner zenith '{"plants": [{"model": "NVIDIA L4"}, {"benchmark": "stream", "speed": 0.9}, {"benchmark": "transfer", "speed": 0.25}]}'
    figures
    printf '%s\n' offer,price,gpu,servers,tag a,1000,T4,1,vendor=acme z,4000,L4,2, paper,1,A10,1, >quotes.csv
    gpuvet import quotes.csv
    equal "$(rows tender scores 'map([.offer, .rank, (.score // 0 | round)])')" '[["z",1,150],["a",2,100],["paper",null,0]]'
    equal "$(rows tender scores 'map(.score // 0 | round)' --param reference=z)" '[100,67,0]'
    contains "$(sqlite3 -bail gpuvet.db <"$ROOT/scripts/reports/tender.sql")" "1|z|"

    for currency in USD EUR; do
        printf '%s\n' offer,price,gpu "in $currency,5 $currency,T4" >quotes.csv
        gpuvet import quotes.csv --db "$currency.db"
    done
    gpuvet merge USD.db EUR.db
    contains "$(brief report tender)" "in EUR no score in EUR is in EUR, and the other offers are not"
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

# offer NAME PRICE GPUS [PLANT...]: that vendor runs sent.yaml on a server of sound H100s, but for the plants. Its file is merged and its quote imported.
offer() {
    local plants
    plants=$(printf ', %s' '{"model": "NVIDIA H100 PCIe", "sensors": true}' "${@:4}")
    simulate "{\"devices\": $3, \"plants\": [${plants#, }], \"limits\": [${LIMITS:-}]}"
    (
        [[ -z ${VISIBLE:-} ]] || export CUDA_VISIBLE_DEVICES=$VISIBLE
        GPUVET_HOST=$1-node gpuvet run "${JOB:-sent.yaml}" --db "$1.db" >/dev/null || (($? == 1))
    )
    [[ -z ${EDIT:-} ]] || sql "$EDIT" "$1.db"
    gpuvet merge "$1.db" --tag "vendor=$1"
    printf '%s\n' offer,price,gpu,gpus,tag "$1,$2,H100 PCIe,${QUOTED:-$3},vendor=$1" >quotes.csv
    gpuvet import quotes.csv
}

# sent [CASE...]: the tender's job, with a triad, an upload and those cases.
sent() {
    printf '%s\n' 'name: sent' 'benchmarks:' >sent.yaml
    printf '  - {benchmark: %s}\n' 'stream, size: 1GiB' 'transfer, size: 1GiB' "$@" >>sent.yaml
}

scores() {
    rows tender scores 'sort_by((.score // 0 | -round), .offer) | map("\(.offer) \(.score | if . then round else "none" end)") | join(", ")' "$@" | jq -r .
}

# The alerts but for the warnings.
objections() {
    rows tender alerts 'map(select(.severity != "warning") | "\(.offer) \(.severity) \(.kind) \(.subject)") | unique | join(", ")' | jq -r .
}

tender_verdict() {
    rows tender verdict 'map(.verdict) | join(" ")' "$@" | jq -r .
}

@test "cases for all of a server's GPUs and for pairs count" {
    sent 'transfer, size: 1GiB, concurrency: node' 'peer, size: 256MiB'
    offer wide 1000 2
    LIMITS='{"devices": [0, 1], "rate": 50}' offer shared 990 2 '{"benchmark": "peer", "speed": 0.8}'
    equal "$(rows tender cases 'map(select(.offer == "wide") | [(.workload_key | split("/")[0]), .conditions, (.ratio * 4 | round / 4)])')" \
        '[["peer",null,1.25],["stream",null,1],["transfer",null,1],["transfer","concurrency=node",2]]'
    equal "$(scores)" "wide 125, shared 100"
    gpuvet report tender --gate
}

@test "an offer that cannot run a case for pairs gets the lowest rate of the others" {
    sent 'peer, size: 256MiB'
    offer fast 2000 2
    offer slow 2000 2 '{"benchmark": "peer", "speed": 0.729}'
    offer single 1000 1
    equal "$(scores --param job=sent.yaml)" "fast 111, single 100, slow 100"
    equal "$(rows tender cases 'map(select(.basis) | .offer)')" '["single"]'
}

@test "a vendor that hides cards has no score, and is told why" {
    sent
    offer honest 1000 4
    VISIBLE=0 offer hiding 500 4 '{"device": 1, "speed": 0.5}'
    VISIBLE=0 QUOTED=1 offer modest 100 4
    QUOTED=4 offer short 500 2
    equal "$(scores)" "honest 100, hiding none, modest none, short none"
    equal "$(objections)" "hiding unproven hidden setup, hiding unproven missing node, modest unproven hidden setup, short fail missing node"
    contains "$(tender_verdict)" "No score for hiding: hiding-node ran the job on 1 GPU"
    contains "$(tender_verdict)" "No score for short: short-node was measured with 2 GPUs of the quoted model, and the offer has 4 in each server."
    contains "$(brief report tender)" "honest is the only offer with a score, over 2 measured cases. 3 of the 4 offers have no score."
    contains "$(brief report tender)" "hiding no score hiding-node ran the job on 1 GPU"
    exits 1 gpuvet report tender --gate
    exits 3 gpuvet report tender --gate --select tag:vendor=honest --select tag:vendor=hiding
}

@test "a GPU that Slurm granted and the node lacked fails the offer, as it fails the fleet" {
    sent
    EDIT="UPDATE host SET gpus_allowed = 3; INSERT INTO problem (run, host_id, status, message) SELECT run, host_id, 1, 'Slurm granted 3 GPUs, and the ranks see 2' FROM host" offer a 1000 2
    equal "$(objections)" "a fail missing node, null unproven no_score data"
    equal "$(rows fleet alerts 'map(select(.severity == "fail") | .kind)')" '["missing"]'
}

@test "a server that lost all its GPUs fails its offer, also in the stock shell" {
    sent
    offer a 1000 1
    offer b 1000 1
    QUOTED=1 offer b 1000 0
    equal "$(scores)" "a 100, b none"
    equal "$(rows tender alerts 'map(select(.severity == "fail") | [.kind, .host])')" "$(rows fleet alerts 'map(select(.severity == "fail") | [.kind, .host])')"
    contains "$(sqlite3 -bail gpuvet.db <"$PREFIX/share/gpuvet/reports/tender.sql")" "fail|missing|card|b-node"
}

@test "an offer's selection is read as --select is, and one that cannot be read costs only that offer its score" {
    sent
    offer a 1000 1
    offer b 1000 1 '{"speed": 0.9}'
    printf '%s\n' offer,price,gpu,selection 'a,1000,H100 PCIe,"job:sent,host:a-node"' 'b,1000,H100 PCIe,"host:b-node,device:H100"' \
        "O'Neil {x},1,H100 PCIe,tag:vendor=a" >quotes.csv
    gpuvet import quotes.csv
    sql "UPDATE offer SET selection = 'colour:red' WHERE price = 1"
    equal "$(scores)" "a 100, b 90, O'Neil {x} none"
    contains "$(tender_verdict)" "No score for O'Neil {x}: The selection colour:red of O'Neil {x} was not understood"
    contains "$(sqlite3 -bail gpuvet.db <"$PREFIX/share/gpuvet/reports/tender.sql")" "1|b|"
}

@test "the tender's job sets the cases, whatever else a vendor runs" {
    sent
    offer a 1000 1
    offer b 1000 1 '{"speed": 0.9}'
    printf '%s\n' 'name: other' 'benchmarks: [{benchmark: flops}, {benchmark: stream, size: 1GiB}]' >other.yaml
    JOB=other.yaml offer b 1000 1
    for job in "" sent.yaml; do
        equal "$(scores ${job:+--param "job=$job"})" "a 100, b 90"
        gpuvet report tender --gate ${job:+--param "job=$job"}
    done
    equal "$(scores --param job=other.yaml)" "b 100, a none"
    contains "$(tender_verdict --param job=other.yaml)" "No score for a: a "
}

@test "if the vendors ran different jobs, the tender asks which was sent" {
    sent
    offer a 1000 1
    echo 'benchmarks: [{benchmark: flops}]' >other.yaml
    JOB=other.yaml offer b 1000 1
    equal "$(scores)" "a none, b none"
    contains "$(tender_verdict)" "Equally many vendors ran each of the jobs"
    exits 3 gpuvet report tender --gate
    equal "$(scores --param job=sent.yaml)" "a 100, b none"
}

@test "a vendor that drops a case, changes the measure or runs the job again has no score" {
    sent
    offer a 1000 1
    grep -v transfer sent.yaml >fewer.yaml
    JOB=fewer.yaml offer fewer 1000 1
    cat sent.yaml - <<<'measure: {min_samples: 7}' >changed.yaml
    JOB=changed.yaml offer changed 1000 1
    offer twice 1000 1
    offer twice 1000 1 '{"speed": 0.9}'
    equal "$(scores --param job=sent.yaml)" "a 100, changed none, fewer none, twice none"
    contains "$(tender_verdict --param job=sent.yaml)" "the job ran 2 times"
    contains "$(tender_verdict --param job=sent.yaml)" "such as 1 GiB upload"
    fits_screen "$(gpuvet report tender --param job=sent.yaml)"
    equal "$(scores)" "a 100, twice 90, changed none, fewer none"
}

@test "a rate that its own time or samples contradict, or that is past the card's limit, is an alert on the data" {
    sent
    offer honest 1000 1
    EDIT='UPDATE result SET rate = 1.4 * rate' offer rate 1000 1 '{"speed": 0.7}'
    EDIT='UPDATE result SET rate = 1.4 * rate, rate_low = 1.4 * rate_low, rate_high = 1.4 * rate_high, seconds = seconds / 1.4' offer time 1000 1 '{"speed": 0.7}'
    EDIT="UPDATE result SET flags = '[]'" offer limit 1000 1 '{"benchmark": "stream", "speed": 2}'
    equal "$(scores)" "honest 100, limit none, rate none, time none"
    equal "$(rows tender alerts 'map(select(.kind == "not_credible") | [.offer, .severity, .subject])')" \
        '[["limit","unproven","data"],["rate","unproven","data"],["time","unproven","data"]]'
    exits 3 gpuvet report tender --gate
}

@test "an order sets the minimums, and the tender finds what check finds" {
    sent
    offer sound 1000 2
    offer slow 500 2 '{"benchmark": "stream", "speed": 0.8}'
    offer replays 1000 2 '{"device": 1, "pcie_replays": 500}'
    equal "$(scores)" "slow 100, replays 56, sound 56"
    contains "$(tender_verdict)" "replays has a score, and a fault: "
    printf '%s\n' 'max_errors: 5000' 'rates: [{benchmark: stream, at_least: 1500 GB/s}]' >order.yaml
    equal "$(scores --param order=order.yaml)" "replays 100, sound 100, slow none"
    local found='map(select(.severity != "warning") | [.severity, .kind, .subject, .host, .pci_address, .message])' status
    for vendor in sound:0 slow:1 replays:0; do
        status=${vendor#*:} vendor=${vendor%:*}
        exits "$status" gpuvet check order.yaml --job sent.yaml --select "tag:vendor=$vendor" --section alerts --format json >check.json
        equal "$(rows tender alerts "map(select(.offer == \"$vendor\")) | $found" --param order=order.yaml --param job=sent.yaml)" "$(jq -c "$found" check.json)"
    done
}

@test "one vendor's cards are not the peers of another's" {
    sent
    offer fast 8000 8
    offer slower 1000 1 '{"speed": 0.85}'
    equal "$(scores --param reference=fast)" "fast 100, slower 85"
    gpuvet report tender --gate
}

@test "results that are stale for fleet give no score" {
    sent
    offer fresh 1000 1
    EDIT="UPDATE result SET measured_at = strftime('%Y-%m-%dT%H:%M:%fZ', measured_at, '-60 days')" offer old 500 1
    equal "$(scores)" "fresh 100, old none"
    contains "$(tender_verdict)" "No score for old: old-node 0000:00:00.0 last ran"
    equal "$(rows fleet alerts 'map(select(.kind == "stale") | .host)')" '["old-node"]'
}

@test "weights come from a file in the terms of --work" {
    sent 'fft, shape: 1024x1024'
    offer a 1000 1
    offer b 1000 1 '{"benchmark": "stream", "speed": 0.6}' '{"benchmark": "fft", "speed": 0.1}'
    printf '%s\n' '# Ours' 'stream weight = 3' '' 'transfer size=1GiB  # uploads' >weights.txt
    equal "$(scores --param weights=weights.txt)" "a 100, b 68"
    contains "$(tender_verdict --param weights=weights.txt)" "1 case is not among the weights, and weighs nothing: 1024×1024"
    printf '\xef\xbb\xbfSTREAM\tWeight=3\r\n# Uploads\rtransfer\r\n' >weights.txt
    equal "$(scores --param weights=weights.txt --param job=sent.yaml)" "a 100, b 68"

    refused() {
        printf '%s\n' "${@:2}" >weights.txt
        says 2 "$1" gpuvet report tender --param weights=weights.txt
    }
    refused "weights.txt:2:1: gemm: no case of the tender matches" stream gemm
    refused "line 1 already weighs" stream 'stream size=1GiB'
    refused "weight" 'stream weight=-1'
    refused "write a decimal point" 'stream weight=1,5'
    refused "names no workload" '# Nothing'
}

@test "the example weights name cases of the job acceptance" {
    gpuvet init weights
    JOB=acceptance offer a 1000 2
    equal "$(rows tender cases 'map(.weight) | sort' --param job=acceptance --param weights=weights.txt)" '[0.5,0.5,1,1,2,3]'
    gpuvet report tender --gate --param job=acceptance --param weights=weights.txt
}

@test "the installed report gives the same scores in the stock shell, without gpuvet" {
    sent 'transfer, size: 1GiB, concurrency: node'
    offer a 1000 2
    offer b 1000 2 '{"speed": 0.9}'
    VISIBLE=0 offer hiding 10 2
    env PATH=/nonexistent "$(command -v sqlite3)" -bail gpuvet.db <"$PREFIX/share/gpuvet/reports/tender.sql" >shell.txt
    equal "$(sed -n 1,3p shell.txt | awk -F'|' '{ printf "%s %.0f ", $2, $9 }')" "a 100 b 90 hiding 0 "
}

@test "the answer has the table's scores, calls no winner by a hair, and fits the screen with many offers" {
    recorded_h200
    contains "$(brief report tender)" "There are no offers."
    printf '%s\n' offer,price,gpu cheap,1000,'H200 SXM' dear,1250,'H200 SXM' >quotes.csv
    gpuvet import quotes.csv
    sql "SELECT spec FROM runs WHERE job = 'card' LIMIT 1" >card.yaml
    options=(--param job=card.yaml)
    equal "$(scores "${options[@]}")" "cheap 100, dear 80"
    contains "$(brief report tender "${options[@]}")" "cheap scores highest, with 100 against 80 for dear, over $(rows tender cases 'length / 2' "${options[@]}") measured cases."
    contains "$(gpuvet report tender "${options[@]}" --format svg)" "Speed for the price"
    gpus=('H200 SXM' T4)
    for n in {1..40}; do
        echo "Offer $n,$((1000 + 5 * n)),${gpus[n % 2]}"
    done | sed '1i offer,price,gpu' >quotes.csv
    gpuvet import quotes.csv
    gpuvet report tender "${options[@]}" >text
    fits_screen "$(cat text)"
    contains "$(tr -s ' \n' ' ' <text)" "cheap scores 100, against 99 for Offer 2, over"
    contains "$(tr -s ' \n' ' ' <text)" "too close to call"
}

@test "a rent is not scored against a price, but against other rents of its period" {
    loaner acme '{"plants": [{"model": "Tesla T4"}]}'
    printf '%s\n' offer,price,gpu,per cloud,2.49,T4,hour cheap,1.245,T4,hour lease,90,T4,month >quotes.csv
    gpuvet import quotes.csv
    equal "$(rows tender scores 'map([.offer, (.score // 0 | round)])')" '[["cheap",100],["cloud",50],["lease",0]]'
    gpuvet import <(printf '%s\n' offer,price,gpu own,1000,T4)
    equal "$(rows tender scores 'map([.offer, (.score // 0 | round)])')" '[["own",100],["cheap",0],["cloud",0],["lease",0]]'
    contains "$(brief report tender)" "cloud is rented by the hour, and the tender scores offers that are bought."
}

@test "a product through CLBlast counts only if the job names that library" {
    for library in auto clblast; do
        rm -f ./*.db
        sent "gemm, library: $library"
        offer acme 1000 1
        EDIT="UPDATE setup SET params = json_set(params, '\$.library', 'clblast') WHERE benchmark = 'gemm'" offer zenith 1000 1
        gpuvet report tender --all >"$library.txt"
    done
    contains "$(<auto.txt)" "through CLBlast, which"
    lacks "$(<clblast.txt)" "through CLBlast, which"
}
