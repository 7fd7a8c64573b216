#!/usr/bin/env bash
# Shows that the property test of the verdicts can fail. The test must pass on a private copy of the build, and must
# fail once any one of three rules is deleted from that copy.
#
#   remove_rules.sh [SCENARIOS]      after a build with the tests; the default of 50 has a fault for each rule
set -euo pipefail
build=$(cd "$(dirname "$0")/../../build" && pwd)
count=${1:-50}
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
mkdir "$copy/bin" "$copy/share"
cp "$build/bin/gpuvet" "$copy/bin"

restore_rules() {
    rm -rf "$copy/share/gpuvet"
    cp -RL "$build/share/gpuvet" "$copy/share"
}

# delete_rule TEXT: deletes each statement that adds findings and contains TEXT. A report holds its own copy of the rules.
delete_rule() {
    local file
    for file in "$copy"/share/gpuvet/{rules,reports,commands}/*.sql; do
        awk -v text="$1" '
            /^INSERT INTO finding / || statement { statement = statement $0 "\n" }
            !statement { print }
            statement && /;$/ { if (!index(statement, text)) printf "%s", statement; statement = "" }' "$file" >"$copy/edited.sql"
        mv "$copy/edited.sql" "$file"
    done
}

run_test() {
    "$build/tests/verdicts" --gpuvet "$copy/bin/gpuvet" --count "$count" >"$copy/log"
}

restore_rules
if ! run_test; then
    cat "$copy/log"
    echo "The test fails with every rule in place, so deleting one would show nothing." >&2
    exit 1
fi
for rule in "'wrong_answer'" "'stale/card'" "'narrow_link/' || cause"; do
    restore_rules
    delete_rule "$rule"
    # SQL that no longer runs would also fail the test, for the wrong reason.
    if run_test || ! grep -q '^Scenarios with no answer: 0$' "$copy/log"; then
        cat "$copy/log"
        echo "Deleting the rule $rule did not lead to a wrong verdict." >&2
        exit 1
    fi
    echo "Without the rule $rule, the test fails. Of $count scenarios:"
    sed -n 's/^Scenarios with \(.*\): \([1-9][0-9]*\)$/  \2 with \1/p' "$copy/log"
done
