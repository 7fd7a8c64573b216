#!/usr/bin/env bats
# Every report and answering command fits one screen, for one real card and for 1,000 simulated ones.
load common

# all_fit GPU [COLUMNS]
all_fit() {
    local report command status commands=("check $ROOT/jobs/order.yaml" cost "predict --to '$1'" "compare tag:half=a tag:half=b")
    for report in $(gpuvet list --format json | jq -r '.[].report | values'); do
        commands+=("report $report")
    done
    ((${#commands[@]} > 15))
    for command in "${commands[@]}"; do
        echo "gpuvet $command"
        status=0
        eval "COLUMNS=${2:-} gpuvet $command" >text || status=$?
        ((status != 2))
        fits_screen "$(cat text)" "${2:-120}"
        # The question comes first, and no template lacks a value.
        [[ $(sed '/^$/,$d' text | xargs -d '\n') == *\?* ]]
        exits 1 grep -w unknown text
    done
}

@test "the answers for a real H200 fit a screen, and a narrow one" {
    recorded_h200
    gpuvet import "$ROOT/jobs/quotes.csv"
    sql "UPDATE run SET tags = json_object('half', iif(job = 'card', 'a', 'b')) WHERE NOT is_imported"
    all_fit 'H100 SXM'
    all_fit 'H100 SXM' 72
}

@test "the answers for 1,000 cards with 30 bad ones fit a screen" {
    plants=()
    for ((card = 7; card < 1000; card += 100)); do
        plants+=(--plant '{"card": '"$card"', "speed": 0.8}' --plant '{"card": '$((card + 31))', "link_width": 8}' --plant '{"card": '$((card + 62))', "failure": "wrong", "only": "triad"}')
    done
    gpuvet import "$ROOT/jobs/quotes.csv"
    "$PREFIX/tests/make_fleet" --cards 1000 --noise 0.02 --set repeats=1 --set tags.half=a --days-ago 8 gpuvet.db
    "$PREFIX/tests/make_fleet" --cards 1000 --noise 0.02 --set repeats=1 --set tags.half=b --seed 2 "${plants[@]}" gpuvet.db
    all_fit 'H200 SXM'
}
