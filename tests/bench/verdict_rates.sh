#!/usr/bin/env bash
# How often `report fleet` raises a false alarm after the acceptance job, and how often it finds one slow card.
#
#   verdict_rates.sh FOLDER [CARDS:FLEETS...]      after a build with the tests; needs jq
set -euo pipefail
build=$(cd "$(dirname "$0")/../../build" && pwd)
cd "$1"
sizes=("${@:2}")
((${#sizes[@]})) || sizes=(8:200 32:200 128:100 1000:20)
echo 'max_spread: 10%' >spread.yaml

# make_fleet CARDS SEED NOISE [OPTION...]
make_fleet() {
    rm -f rates.db
    "$build/tests/make_fleet" --cards "$1" --seed "$2" --noise "$3" "${@:4}" rates.db
}

# Prints the exit status of a gpuvet command, which must be a verdict.
status_of() {
    local status=0
    "$build/bin/gpuvet" "$@" --db rates.db --format json >answer.json 2>stderr.txt || status=$?
    if [[ $status != [013] || ! -s answer.json ]]; then
        cat stderr.txt >&2
        exit 2
    fi
    echo "$status"
}

# sound_fleets CARDS FLEETS
sound_fleets() {
    local seed status fleet=(0 0 0 0) spread=(0 0 0 0)
    for ((seed = 1; seed <= $2; seed++)); do
        make_fleet "$1" "$seed" 0.02
        status=$(status_of report fleet --gate)
        ((++fleet[status]))
        status=$(status_of check spread.yaml)
        ((++spread[status]))
    done
    echo "$1 sound cards, 2% noise, $2 fleets: fleet has ${fleet[1]} fail and ${fleet[3]} unproven;" \
        "max_spread: 10% has ${spread[0]} pass, ${spread[1]} fail and ${spread[3]} unproven"
}

# slow_cards CARDS FLEETS SPEED NOISE WORK: a card is found if a `fail` names it. Its id ends in its number.
slow_cards() {
    local seed card found=0
    for ((seed = 1; seed <= $2; seed++)); do
        card=$((seed * 37 % $1))
        make_fleet "$1" "$seed" "$4" --plant "{\"card\": $card, \"speed\": $3, \"only\": \"$5\"}"
        status_of report fleet --gate >/dev/null
        found=$((found + $(jq --arg id "$(printf -- '-%012d' "$card")" '[.[] | select(.section == "alerts" and .severity == "fail"
            and .subject == "card" and (.device_id | endswith($id)))] | [length, 1] | min' answer.json)))
    done
    echo "$1 cards, one at $3 of its speed in ${5:-every case}, noise $4: found in $found of $2 fleets"
}

for size in "${sizes[@]}"; do
    cards=${size%:*} fleets=${size#*:}
    sound_fleets "$cards" "$fleets"
    for work in '' kernel=read; do
        slow_cards "$cards" $(((fleets + 3) / 4)) 0.90 0.02 "$work"
        slow_cards "$cards" $(((fleets + 3) / 4)) 0.95 0.01 "$work"
    done
done
