#!/usr/bin/env bats
# The briefs of fft, roofline, energy and accuracy, on a real H200, on a fleet and on mixed models.
load common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    recorded_h200 h200.db
    "$PREFIX/tests/make_fleet" --job card --cards 8 --model 2 a100.db
    cp h200.db mixed.db
    gpuvet merge a100.db --db mixed.db
}

use() {
    cp "$BATS_FILE_TMPDIR/$1.db" gpuvet.db
}

# figure REPORT SECTION JQ_FILTER DIGITS: the number, rounded as a sentence has it.
figure() {
    printf "%.$4g" "$(rows "$1" "$2" "$3")"
}

# draw EXPRESSION: gives each result of gemm that power, in watts.
draw() {
    sql "DELETE FROM metric WHERE name IN ('power_watts', 'energy_joules');
         INSERT INTO metric (result, name, value, unit)
         SELECT result_key, column1, $1, column2 FROM results, (VALUES ('power_watts', 'W'), ('energy_joules', 'J')) WHERE benchmark = 'gemm'"
}

@test "each brief fits the screen, on one card, on mixed models and on a fleet" {
    "$PREFIX/tests/make_fleet" --job fft-fp64 --cards 32 --noise 0.02 fleet.db
    for db in "$BATS_FILE_TMPDIR"/{h200,mixed}.db fleet.db; do
        for report in fft roofline energy accuracy; do
            fits_screen "$(gpuvet report $report --db "$db")"
        done
    done
    for report in fft roofline energy; do
        lacks "$(rows $report verdict . --db "$BATS_FILE_TMPDIR/h200.db")" "="
    done
    contains "$(brief report fft --db fleet.db)" "32 × NVIDIA H100"
}

@test "fft's answer has the figures of its sections" {
    use h200
    plain='select(.benchmark == "fft" and .params.precision == "fp64" and (.conditions | length) == 0)'
    time=$(figure fft sizes ".[] | $plain | select(.shape == \"1024x1024\" and .params.batch == 1) | .grid_seconds * 1e6" 4)
    contains "$(brief report fft)" "One 1024×1024 FP64 FFT takes $time us"
    waiting=$(rows roofline results "map($plain | select(.params.batch == 1 and .limited_by == \"host\") | .params.shape)")
    gains="map($plain | select(.params.shape | IN(${waiting}[])) | .gain)"
    contains "$(brief report fft)" "$(jq length <<<"$waiting") are limited by the CPU that starts them; in a batch of 64, they are $(
        figure fft batching "$gains | min" 2)× to $(figure fft batching "$gains | max" 2)× as fast."
}

@test "padding names the fastest size, and is advised only where it helps in every batch" {
    use h200
    equal "$(rows fft faster_sizes 'map(select(.params.shape == "1009x1009") | .larger_shape)')" '["1024x1024","1024x1024"]'
    contains "$(brief report fft)" "Padding to 1024×1024 1009×1009 FP64 FFT, batch of 64 73.46 us 19.15 us 3.8×"
    # 384 beats 361 one at a time, and loses in a batch; 361 beats 257 only in a batch.
    equal "$(rows fft faster_sizes 'map(select(.params.shape | IN("257x257", "361x361")) | [.params.batch, .larger_shape])')" '[[1,"384x384"],[64,"361x361"]]'
    equal "$(gpuvet report fft --section verdict | grep_or_none -cE '^(257|361)×.*padding')" 0
}

@test "a change that does not help is not called a gain" {
    use h200
    contains "$(brief report fft)" "FP32 256×256 FP64 FFT 9.55 us 10.2 us slower"
}

@test "fft's answer passes over a noisy size, and says when a fleet's cards differ" {
    "$PREFIX/tests/make_fleet" --job fft-fp64 --cards 8 --plant '{"card": 3, "speed": 0.5}' gpuvet.db
    contains "$(brief report fft)" "One 1024×1024 FP64 FFT takes"
    contains "$(brief report fft)" "the mean of cards that differ"
    sql "UPDATE result SET rate_low = rate / 2 WHERE id IN (SELECT result_key FROM results WHERE params LIKE '%1024x1024%')"
    contains "$(brief report fft)" "One 1000×1000 FP64 FFT takes"
}

@test "mixed models are compared in a case that both ran, and the details name their model" {
    use mixed
    contains "$(brief report fft)" "NVIDIA H200 1024×1024 FP64 FFT, batch of 32 19.53 us"
    contains "$(brief report fft)" "NVIDIA A100-SXM4-80GB 1024×1024 FP64 FFT, batch of 32"
    contains "$(brief report roofline)" "The details are of NVIDIA H200"
}

@test "roofline blames a large prime factor only where the size is slow" {
    use h200
    equal "$(rows roofline results 'map(select(.limited_by == "size") | .params.shape) | unique')" '["1009x1009","1023x1023","127x127","257x257","509x509"]'
    equal "$(rows roofline results 'map(select(.limited_by == "unexplained"))')" '[]'
}

@test "a matrix product is held against the data sheet, and never against itself" {
    use h200
    equal "$(rows roofline roofs 'map(select(.roof == "tensor fp64") | [.rate, .basis])')" '[[66900,"rated"]]'
    share=$(figure roofline results '.[] | select(.benchmark == "gemm" and .params.precision == "fp64") | .gflops / 669' 2)
    contains "$(brief report roofline)" "4096³ FP64 matrix product $share% faster"
    sql "UPDATE device SET name = 'Unknown'"
    equal "$(rows roofline roofs 'map(.basis) | unique')" '["measured"]'
    contains "$(brief report roofline)" "4096³ FP64 matrix product faster"
}

@test "roofline's answer counts the rows of its results" {
    use h200
    work='map(select((.benchmark | IN("fft", "fft_step", "gemm", "mandelbrot")) and .conditions.host_cores == null))'
    contains "$(brief report roofline)" "Memory bandwidth limits $(rows roofline results "$work | map(select(.limited_by == \"memory\")) | length") of the $(
        rows roofline results "$work | length") cases of FFTs, FFT steps, matrix products and Mandelbrot sets."
}

@test "energy's answer has the figures of its section" {
    use h200
    contains "$(brief report energy)" "$(figure energy efficiency 'map(.work_a_joule) | max' 4) GFLOP/J (8192³ FP16 matrix product)"
    contains "$(brief report energy)" "draws $(rows energy efficiency 'map(.watts | round) | "\(min) to \(max)"' | xargs) W"
}

@test "energy names the model that is ahead, but none within the counter's error" {
    use mixed
    draw "rate / iif(device LIKE '%A100%', 150, 100)"
    contains "$(brief report energy)" "NVIDIA A100-SXM4-80GB does the most work for a joule in 4 of the 4 workloads that several models ran: 1.5× as much"
    draw "rate / iif(device LIKE '%A100%', 102, 100)"
    contains "$(brief report energy)" "too close to tell"
}

@test "accuracy's answer has the figures of its scores" {
    use mixed
    contains "$(brief report accuracy)" "Over $(rows accuracy scores 'last.cases') predictions, the median error is $(
        rows accuracy scores 'last.median_error_share * 1000 | round / 10')%"
    contains "$(brief report accuracy --select device:H200)" "Not measured"
}
