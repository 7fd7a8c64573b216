#!/usr/bin/env bash
# Runs the installed GPU tests, from any folder. Arguments name some of them.
set -uo pipefail
folder=$(dirname "$(readlink -f "$0")")/../libexec/gpuvet/tests
(($#)) || set -- "$folder"/*.sh

passed=0 failed=0 skipped=0
for test; do
    name=$(basename "$test" .sh) started=$SECONDS
    "$folder/$name.sh" gpu
    case $? in
    0) verdict=passed passed=$((passed + 1)) ;;
    77) verdict=skipped skipped=$((skipped + 1)) ;;
    *) verdict=FAILED failed=$((failed + 1)) ;;
    esac
    echo "gpu.$name: $verdict in $((SECONDS - started)) s"
done
echo "$passed passed, $failed failed, $skipped skipped"
((failed == 0)) || exit 1
((passed > 0)) || exit 77
