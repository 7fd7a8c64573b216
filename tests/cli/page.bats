#!/usr/bin/env bats
# The HTML page and its charts, from simulated cards. browser.bats checks how they look.
load common

# One server with something for every chart.
setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    server 8 "0,1 2,nic" "3"
    simulate '{"devices": 4, "noise": 0.002, "limits": [{"devices": [0, 1], "rate": 24}],
               "plants": [{"device": 3, "benchmark": "flops", "speed": 0.8}, {"benchmark": "launch", "cores": 0.5}]}'
    mkdir workers
    ln -s "$GPUVET_WORKER_DIR/gpuvet-worker-cuda" workers/gpuvet-worker-cuda
    ln -s "$GPUVET_WORKER_DIR/gpuvet-worker-cuda" workers/gpuvet-worker-opencl
    cat >job.yaml <<'END'
name: everything
tags: {note: '<script>alert("tag")</script>'}
benchmarks:
  - {benchmark: transfer, size: 64MiB, concurrency: [alone, pairs, node]}
  - {benchmark: transfer, size: [4KiB, 1MiB]}
  - {benchmark: flops, backend: [cuda, opencl]}
  - {benchmark: stream, size: 1GiB, duration: 10s}
  - {benchmark: fft, shape: [256x256, 1024x1024]}
  - {benchmark: launch, host_share: [100%, 25%]}
END
    GPUVET_WORKER_DIR=$PWD/workers gpuvet run job.yaml
    sql "UPDATE timing SET readings = '[{\"seconds\": 1, \"sm_clock_mhz\": 1980, \"celsius\": 50, \"watts\": 600},
                                        {\"seconds\": 9, \"sm_clock_mhz\": 1700, \"celsius\": 80, \"watts\": 700}]'"
    simulate '{"plants": [{"model": "NVIDIA H100 80GB HBM3"}]}'
    echo 'benchmarks: [{benchmark: fft, batch: 32}]' >fft.yaml
    gpuvet run fft.yaml --db h100.db
    printf '%s\n' offer,gpu,price,currency 'Loaner,H100 SXM,30000,EUR' 'Unseen,H200,35000,EUR' >quotes.csv
}

report() {
    gpuvet report --db "$BATS_FILE_TMPDIR/${DB:-gpuvet}.db" "$@"
}

# texts TAG FILE: what each such element holds, a line each.
texts() {
    grep -oP "<$1( [^>]*)?>\\K[^<]+" "$2"
}

# chart SELECT [SETTING...]: writes chart.sql.
chart() {
    printf -- '-- %s\n' 'section: mine' "${@:2}" >chart.sql
    echo "$1;" >>chart.sql
}

@test "the page has verdicts, then each report that applies with its charts, then method, jobs and systems" {
    report --format html --param gpus=8 -o page.html 2>stderr
    equal "$(cat stderr)" ""
    equal "$(texts h2 page.html)" "Verdicts
1. What was measured, and did it work?
2. Is any card slow, faulty or missing?
3. Do the cards stay fast and free of errors?
4. How much CPU does a GPU need?
5. How many GPUs can a server feed?
6. Do more GPUs give more speed?
7. How fast are FFTs?
8. What limits the work?
9. Is OpenCL as fast as CUDA?
10. How it was measured
11. The jobs
12. The systems"
    contains "$(sed '/id="part-1"/q' page.html)" "uploads stop scaling at 2 GPUs"
    contains "$(texts li page.html)" "one socket is enough for 8 GPUs"
    texts text page.html >labels
    for label in "Size of a copy" "16 KiB" Ideal "50%" "Root port" "FP64 roof" "Time of one grid (µs)" \
        "OpenCL's rate (% of CUDA's)" "Slowdown (times the best time)" "Total rate (GB/s)" " 0000:03:00.0" MHz °C; do
        contains "$(cat labels)" "$label"
    done
    equal "$(grep -c '<figure>' page.html)" 12
    contains "$(texts td page.html)" everything
    contains "$(texts td page.html)" "note=&lt;script&gt;"
    equal "$(grep -oP " id=['\"]\\K[^'\"]+" page.html | sort | uniq -d)" ""
    equal "$(grep_or_none -ciP '<script|https?:| src=' page.html)" 0
}

@test "reports without data are left out, and a selection holds in every report" {
    report --format html --select backend:opencl -o page.html
    equal "$(texts h2 page.html | grep_or_none -cE 'FFTs|CPU|server|OpenCL|energy')" 0
    equal "$(texts li page.html | grep_or_none -c 'Nothing was measured')" 0
    contains "$(texts p page.html)" "Only backend:opencl."
    equal "$(texts td page.html | grep_or_none -cxE 'transfer|fft|launch|stream')" 0
}

@test "quotes and an order add cost and check, and a prediction looks different" {
    cp "$BATS_FILE_TMPDIR/quotes.csv" .
    echo 'gpus: 2' >order.yaml
    DB=h100 report --format html --param quotes=quotes.csv --param order=order.yaml --param years=3 --param work=fft -o page.html
    contains "$(texts h2 page.html)" $'1. Does the delivery meet the order?\n2. Which offer is the best value?'
    contains "$(texts li page.html)" "The delivery FAILS the order"
    contains "$(texts li page.html)" "over 3 years"
    DB=h100 report cost --format svg --param quotes=quotes.csv -o cost.svg
    contains "$(texts text cost.svg)" "Total cost (EUR)"
    contains "$(texts text cost.svg)" Predicted
    grep -q "stroke='rgb(213, *94, *0)' *stroke-dasharray" cost.svg
    DB=h100 says 2 "own input" report --format html --param quotes=quotes.csv -o quotes.csv
    DB=h100 says 2 "absent.csv" report --format html --param quotes=absent.csv -o none.html
    [[ ! -e none.html ]]
}

@test "imported offers are ranked unasked, and cannot spoil the page" {
    cp "$BATS_FILE_TMPDIR/h100.db" gpuvet.db
    gpuvet import "$BATS_FILE_TMPDIR/quotes.csv"
    gpuvet report --format html -o page.html
    contains "$(texts li page.html)" "does the work most cheaply"
    gpuvet import "$BATS_FILE_TMPDIR/quotes.csv" --db offers.db
    gpuvet report --format html --db offers.db -o page.html
    contains "$(texts li page.html)" "Not answered: "
}

@test "a parameter that no report can use is refused" {
    DB=h100 says 2 "did you mean 'quotes'?" report --format html --param qoutes=x
    DB=h100 says 2 "--param order=FILE" report --format html --param job=x
}

@test "a single report gives its page, or one of its charts" {
    report fft --format html -o page.html
    contains "$(texts h1 page.html)" "How fast are FFTs"
    contains "$(cat page.html)" "<details><summary>SQL</summary><pre>-- section: sizes"
    says 0 "others: growth, pairs, topology" report pcie --format svg
    contains "$(head -n 2 stdout)" '<svg xmlns="http://www.w3.org/2000/svg"'
    report pcie --format svg --section topology -o tree.svg
    contains "$(texts text tree.svg)" "Network card"
    says 2 "choices: sizes" report fft --format svg --section precision
    says 2 "has no chart" report runs --format svg
}

@test "any rows make a page, and svg is refused before anything is done" {
    gpuvet plan "$BATS_FILE_TMPDIR/fft.yaml" --format html >page.html
    contains "$(texts td page.html)" "shape=1024x1024"
    gpuvet query --db "$BATS_FILE_TMPDIR/h100.db" "SELECT '<b>&' AS \"<i>\"" --format html >page.html
    equal "$(texts 't[hd]' page.html)" $'&lt;i&gt;\n&lt;b&gt;&amp;'
    says 2 svg gpuvet run "$BATS_FILE_TMPDIR/fft.yaml" --format svg
    [[ ! -e gpuvet.db ]]
}

@test "text stays text in every kind of chart" {
    # shellcheck disable=SC2016
    names=('`touch ran`' '";system "touch ran' "'.system('touch ran').'" '<script>&amp;' '@M a_b^{c} \n\101' '#%s $1 é漢' " id='x' url(#y)")
    for kind in xy ranges matrix tree; do
        chart "SELECT 1 AS x, key + 1 AS y, 1 AS low, value AS label, value AS name, value AS series, :title AS panel, :title AS x_label
               FROM json_each(:names)" "chart: $kind"
        report chart.sql --format svg --param "title=${names[0]}"$'\n\t'"${names[1]}" \
            --param "names=$(jq -nc '$ARGS.positional' --args "${names[@]}")" -o chart.svg
        shown=$(texts text chart.svg | sed 's/&lt;/</g; s/&gt;/>/g; s/&quot;/"/g; s/&amp;/\&/g')
        for name in "${names[@]}" "${names[0]}\\n\\x09${names[1]}"; do
            contains "$shown" "$name"
        done
        equal "$(grep_or_none -c '<script' chart.svg)" 0
    done
}

@test "without gnuplot, or with one that fails, the page has its tables and says so" {
    mkdir bin tmp
    program=$(command -v gpuvet)
    bare() { PATH=$PWD/bin TMPDIR=$PWD/tmp "$program" report fft --db "$BATS_FILE_TMPDIR/gpuvet.db" "$@"; }
    says 0 "gnuplot is not installed" bare --format html
    contains "$(cat stdout)" "This chart is missing: gnuplot is not installed"
    contains "$(texts td stdout)" 256x256
    says 1 "gnuplot is not installed" bare --format svg
    printf '#!/bin/sh\necho "no <svg> terminal" >&2; exit 1\n' >bin/gnuplot
    chmod +x bin/gnuplot
    says 0 "gnuplot failed" bare --format html
    contains "$(cat stdout)" "gnuplot failed: no &lt;svg&gt; terminal"
    equal "$(ls tmp)" ""
}

@test "what is too much is left out and named, and the odd sentence stays" {
    numbers='WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2100)'
    chart "$numbers SELECT i % 20 AS panel, i AS x, i AS y FROM n" "chart: xy"
    cat >>chart.sql <<END
-- section: many
$numbers SELECT i FROM n;
-- section: verdict
$numbers SELECT 'node' || i || iif(i < 2100, ' is well.', ' is on fire.') FROM n;
END
    report chart.sql --format html -o page.html
    equal "$(texts 'p class="note"' page.html | cut -d. -f1)" $'Left out: 100 more sentences\nLeft out: 4 more panels\nLeft out: 100 more rows'
    contains "$(texts code page.html)" "gpuvet report chart.sql --section many"
    contains "$(texts li page.html)" "node2100 is on fire."
}
