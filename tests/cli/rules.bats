#!/usr/bin/env bats
# The rules on speed, links, failures and errors, and whom each blames.
load verdicts

@test "links and data sheets need no healthy majority" {
    visit n1 '{"width": 4}, {"device": 3, "width": 16}'
    all_find 1 "fail narrow_link card n1 00; fail narrow_link card n1 01; fail narrow_link card n1 02"
    checked 0 'link_width: 4'
    CARDS=8 visit n1 '{"speed": 0.5}, {"device": 5, "speed": 1}, {"device": 6, "speed": 1}, {"device": 7, "speed": 1}'
    all_find 1 "fail slow card n1 00; fail slow card n1 01; fail slow card n1 02; fail slow card n1 03; fail slow card n1 04"
    CARDS=8 visit n1 '{"speed": 0.5}'
    all_find 1 "fail slow node n1"
}

@test "a majority that is a little slow does not pass" {
    visit n1 '{"speed": 0.9}, {"device": 3, "speed": 1}' --set repeats=3
    all_find 3 "unproven scattered card n1 00; unproven scattered card n1 01; unproven scattered card n1 02"
}

@test "a case that every card skipped is not proven, unless the hardware can never run it" {
    echo 'benchmarks: [{benchmark: stream, kernel: copy, size: 60GiB}, {benchmark: flops}]' >job.yaml
    CARDS=1 visit n1
    equal "$(alerts report fleet)" "unproven untested card n1 00"
    echo 'benchmarks: [{benchmark: peer}, {benchmark: flops}]' >job.yaml
    CARDS=1 visit n1 "" --db alone.db
    all_find 0 "" --db alone.db
    checked 0 'gpus: 1' --job job.yaml --db alone.db
}

@test "a rate past the limit, or past its own times, is not credible" {
    visit n1 '{"device": 1, "speed": 3}'
    all_find 3 "unproven not_credible data n1 01"
    sql "UPDATE result SET flags = '[]', peak_rate = NULL"
    all_find 3 "unproven not_credible data n1 01"
    for forgery in "rate = 1.05 * rate" "(rate_low, rate_high) = (1.05 * rate_low, 1.05 * rate_high)" \
        "(rate, rate_low, rate_high) = (1.05 * rate, 1.05 * rate_low, 1.05 * rate_high)" \
        "(rate, rate_low, rate_high, seconds) = (1.05 * rate, 1.05 * rate_low, 1.05 * rate_high, seconds / 1.05)"; do
        visit n1
        sql "UPDATE result SET $forgery WHERE id = (SELECT max(id) FROM result)"
        all_find 3 "unproven not_credible data n1 03"
    done
}

@test "a card that is slow in two repeats of three is intermittent, and one slow repeat is a warning" {
    for repeats in "1, 2" "1, 3" "2, 3" "2"; do
        rm -f gpuvet.db .[a-z]*
        visit n1 '{"device": 1, "speed": 0.8, "slow_repeats": ['"$repeats"']}' --set repeats=3
        if [[ $repeats == 2 ]]; then all_find 0 ""; else all_find 1 "fail intermittent card n1 01"; fi
        equal "$(rows fleet alerts 'map(.kind)')" '["intermittent"]'
    done
}

@test "acceptance finds wrong products, a slow pair, a card with slow links, and a node with slow links" {
    cp "$ROOT/jobs/acceptance.yaml" job.yaml
    while IFS='|' read -r plant expected; do
        rm -f gpuvet.db
        visit n1 "$plant" --set repeats=1
        all_find 1 "$expected"
    done <<'PLANTS'
{"device": 2, "benchmark": "gemm", "fault": "wrong"}|fail wrong_answer card n1 02
{"device": 1, "peer_device": 3, "benchmark": "peer", "speed": 0.5}|fail slow link n1 01 3
{"device": 1, "peer_device": 3, "benchmark": "peer", "fault": "wrong"}|fail wrong_answer link n1 01 3
{"peer_device": 3, "benchmark": "peer", "speed": 0.5}|fail slow card n1 03
{"benchmark": "peer", "speed": 0.1}|fail slow node n1
PLANTS
}

@test "a missing back end is the setup's fault, until the case has worked" {
    visit n1 "" --set 'backend=[cuda, opencl]'
    equal "$(alerts report fleet)" "unproven setup_fault setup n1"
    checked 0 'gpus: 4'
    checked 3 'rates: {benchmark: stream, backend: opencl, at_least: 1%}'
    simulate_both_backends "$GPUVET_SIMULATION"
    GPUVET_HOST=n1 gpuvet run job.yaml --set 'backend=[cuda, opencl]'
    all_find 0 ""
}

@test "a program that fails on the whole node blames no card" {
    visit n1 '{"benchmark": "command", "fault": "wrong"}' --set 'benchmarks.2={benchmark: command, scope: node, argv: [x], expect: good}'
    all_find 1 "fail wrong_answer node n1"
}

@test "a result that was badly placed makes no card slow" {
    visit n1 '{"device": 1, "benchmark": "transfer", "speed": 0.4, "flags": "misplaced"}'
    equal "$(alerts report fleet)" "unproven untested setup n1"
    equal "$(sql "SELECT count(*) FROM figures WHERE benchmark = 'transfer'")" 3
}

@test "replays, Xids and throttling follow NVIDIA's thresholds" {
    visit n1 '{"device": 0, "benchmark": "flops", "pcie_replays": 30}, {"device": 1, "xids": [13, 31, 43, 45, 68, 109]},
              {"device": 2, "throttled_by": "power cap"}'
    all_find 0 ""
    checked 0 'max_errors: 0'
    visit n1 '{"device": 0, "benchmark": "flops", "pcie_replays": 31}, {"device": 1, "xids": [13, 79]},
              {"device": 2, "throttled_by": "power cap, heat"}, {"device": 3, "ecc_uncorrected": 1}'
    all_find 1 "fail pcie_replays card n1 00; fail xid card n1 01; fail throttled card n1 02; fail ecc_errors card n1 03"
}

@test "health passes only after five minutes of load" {
    visit n1 "" --set duration=1min
    exits 3 gpuvet report health --gate
    checked 3 'burn_in: 5min'
    visit n1 "" --set duration=2min
    exits 0 gpuvet report health --gate
    checked 0 'burn_in: 5min'
}

@test "the installed reports run in the stock shell, and give the same status" {
    visit n1 '{"device": 1, "speed": 0.8}'
    for report in fleet health; do
        for file in "$PREFIX/share/gpuvet/reports" "$ROOT/scripts/reports"; do
            equal "$(sqlite3 -bail gpuvet.db ".read $file/$report.sql" "SELECT status FROM exit_status" | tail -n 1)" 1
        done
    done
}

@test "every rule has its wording, and the manual has every kind" {
    visit n1
    sqlite3 gpuvet.db ".read $ROOT/scripts/rules/messages.sql" "SELECT rule FROM wording" >worded
    grep -ohE "SELECT '[a-z_]+(/[a-z_]+)?', (iif|'(fail|unproven|warning)')" "$ROOT"/scripts/{rules,reports,commands}/*.sql | cut -d"'" -f2 | sort -u >raised
    (($(wc -l <raised) > 20))
    equal "$(grep_or_none -vxFf worded raised)" ""
    while read -r kind; do
        grep -q "\`$kind\`" "$ROOT"/docs/{verdicts,compare,buying,tender}.md || equal "$kind" "a kind that the manual has"
    done < <(cut -d/ -f1 worded | sort -u)
}

@test "a later run with one repeat does not clear an intermittent card, and one with three does" {
    visit n1 '{"device": 1, "speed": 0.8, "slow_repeats": [1, 3]}' --set repeats=3
    visit n1
    all_find 1 "fail intermittent card n1 01"
    visit n1 "" --set repeats=3
    all_find 0 ""
}

@test "a later run on fewer cards does not hide what all cards did at once" {
    echo 'benchmarks: [{benchmark: stream, size: 1GiB, concurrency: node}]' >job.yaml
    visit n1 '{"device": 1, "speed": 0.5}'
    VISIBLE=0,1 visit n1
    all_find 1 "fail slow card n1 01"
    visit n1
    all_find 0 ""
}

@test "a rate far below the card's limit does not pass by having a wide interval" {
    CARDS=1 visit n1 '{"benchmark": "stream", "speed": 0.4}'
    all_find 1 "fail slow card n1 00"
    sql "UPDATE result SET rate_high = 3 * rate_high"
    all_find 3 "unproven slow card n1 00"
}

@test "a rate far below its peers' does not pass by having a wide interval" {
    visit n1 '{"device": 1, "benchmark": "stream", "speed": 0.93}' --set repeats=1
    all_find 1 "fail slow card n1 01"
    sql "UPDATE result SET rate_high = 1.3 * rate_high"
    all_find 3 "unproven slow card n1 01"
    contains "$(gpuvet report fleet --section alerts --format csv)" "may be 7% slower than its peers"
}
