#!/usr/bin/env bash
# How often `report fleet` raises a false alarm after the acceptance job, and how often it finds a slow card.
#
#   verdict_rates.sh FOLDER [CARDS:FLEETS...]      after a build with the tests; needs jq, and sqlite3 with ln() and cos()
#
# Writing a fleet takes ten times as long as judging it. So each size is written once without noise, and each seed
# multiplies the results of a copy by its own normal noise.
set -euo pipefail
build=$(cd "$(dirname "$0")/../../build" && pwd)
cd "$1"
sizes=("${@:2}")
((${#sizes[@]})) || sizes=(8:200 32:200 128:150 1000:50)

# The samples would contradict the new rates.
make_exact_fleet() {
    rm -f exact.db
    "$build/tests/make_fleet" --cards "$1" exact.db
    sqlite3 exact.db 'DELETE FROM timing; DELETE FROM metric; VACUUM'
}

# judge SEED NOISE SPEED: writes the alerts of a fleet to alerts.json, and sets `status`. SPEED is an SQL expression over
# `card`, which is the number that ends a card's id, and `workload_key`.
judge() {
    cp exact.db noisy.db
    sqlite3 -bail noisy.db ".testctrl prng_seed $1" "
        PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; DROP INDEX result_by_case;
        CREATE TEMP TABLE factor AS
        SELECT id, ($3) * (1 + $2 * sqrt(-2 * ln(0.5 - random() / 18446744073709551616.0)) * cos(pi() * random() / 9223372036854775808.0)) AS factor
        FROM (SELECT result_key AS id, CAST(substr(device_id, -12) AS INTEGER) AS card, workload_key FROM results);
        UPDATE result SET (rate, rate_low, rate_high, seconds) = (rate * factor, rate_low * factor, rate_high * factor, seconds / factor)
        FROM factor WHERE factor.id = result.id" >/dev/null
    status=0
    "$build/bin/gpuvet" report fleet --gate --section alerts --db noisy.db --format json >alerts.json || status=$?
    [[ $status == [013] && -s alerts.json ]]
}

# sound_fleets CARDS FLEETS
sound_fleets() {
    local seed fleets=(0 0 0 0)
    for ((seed = 1; seed <= $2; seed++)); do
        judge "$seed" 0.02 1
        ((++fleets[status]))
    done
    echo "$1 sound cards, noise 0.02, $2 fleets: ${fleets[0]} pass, ${fleets[1]} fail, ${fleets[3]} unproven"
}

# Prints 1 if a `fail` names the card, and otherwise 0.
is_found() {
    jq --arg id "$(printf -- '-%012d' "$1")" \
        '[.[] | select(.severity == "fail" and .subject == "card" and (.device_id | endswith($id)))] | [length, 1] | min' alerts.json
}

# slow_cards CARDS FLEETS SPEED NOISE: each fleet has one card that is slow in every case, and another that is slow in one.
slow_cards() {
    local seed all one found_all=0 found_one=0
    for ((seed = 1; seed <= $2; seed++)); do
        all=$((seed * 37 % $1)) one=$(((seed * 37 + 3) % $1))
        judge "$seed" "$4" "iif(card = $all OR card = $one AND instr(workload_key, 'kernel=read'), $3, 1)"
        found_all=$((found_all + $(is_found "$all"))) found_one=$((found_one + $(is_found "$one")))
    done
    echo "$1 cards, noise $4, $2 fleets: a card at $3 of its speed is found in $found_all; at $3 in one case only, in $found_one"
}

for size in "${sizes[@]}"; do
    cards=${size%:*} fleets=${size#*:}
    make_exact_fleet "$cards"
    sound_fleets "$cards" "$fleets"
    slow_cards "$cards" $(((fleets + 3) / 4)) 0.90 0.02
    slow_cards "$cards" $(((fleets + 3) / 4)) 0.95 0.01
done
