#!/usr/bin/env bats
# The benchmark `command`: the user's own program.
load common

# command_job SCRIPT [KEYS]: the job runs that as a shell script, on one device.
command_job() {
    printf '#!/bin/sh\n%s\n' "$1" >program
    chmod +x program
    printf '%s\n' 'devices: 0' 'measure: {max_time: 1ms, min_samples: 6}' \
        "benchmarks: [{benchmark: command, argv: [./program, \$n]${2:+, $2}}]" >job.yaml
}

# A sleep that no other test on the machine has.
LONG_SLEEP="sleep 7100.$$"

no_sleep_is_left() {
    exits 1 pgrep -fx "(setsid )?$LONG_SLEEP"
}

@test "the rate is the last that the output gives, in the user's unit, for each of the variables" {
    # shellcheck disable=SC2016
    command_job 'printf "warm-up 1 it/s\r%s it/s\r\nok\n" "$1"' \
        "rate: '([0-9.e]+) it/s', unit: it/s, expect: '^ok\$', vars: {n: [2.5, 1e3, {from: 8, to: 16, factor: 2}]}, exclude: [{n: 16}]"
    gpuvet run job.yaml
    equal "$(sql "SELECT json_extract(params, '$.vars.n'), round(rate, 9), unit, samples, flags FROM results ORDER BY case_number" | xargs -d '\n')" \
        '2.5|2.5|it/s|6|["checked_by_expect"] 1e3|1000.0|it/s|6|["checked_by_expect"] 8|8.0|it/s|6|["checked_by_expect"]'
    equal "$(sql "SELECT count(DISTINCT workload_key) FROM results")" 3
}

@test "a pattern that catches part of a number gets all of it, or fails" {
    for pair in 1.5e+04=15000.0 run-7=7.0 3,\ 8=8.0 12,345.6= 3,5= -5=; do
        command_job "echo '${pair%=*} it/s'" "rate: '([0-9.]+) it/s'"
        rm -f gpuvet.db
        if [[ ${pair#*=} ]]; then
            gpuvet run job.yaml
        else
            says 1 "the rate '${pair%=*}' is not a number" gpuvet run job.yaml
        fi
        equal "$(sql "SELECT round(rate, 6) FROM results")" "${pair#*=}"
    done
}

@test "a script that kills its process group does not take the worker along" {
    command_job 'trap "" TERM; kill 0; echo 4 it' "rate: '(\\d+) it'"
    gpuvet run job.yaml
    equal "$(sql "SELECT status, rate FROM results")" "ok|4.0"
}

@test "without a rate it counts runs, and without expect it is marked unchecked" {
    command_job 'sleep 0.05'
    gpuvet run job.yaml
    equal "$(sql "SELECT unit, seconds >= 0.05, instr(flags, '\"unchecked\"') > 0 FROM results")" "runs/s|1|1"
    contains "$(gpuvet report)" "Measured: 1 case"
}

@test "no shell reads the words, and only the names of vars are replaced" {
    cat >job.yaml <<'JOB'
devices: 0
measure: {max_time: 1ms, min_samples: 1}
benchmarks:
  - benchmark: command
    argv: [sh, -c, 'printf "%s|" "$@" "$GREETING" >words', sh, '$n; touch gotcha', '$nn $HOME ${n} $', '', 010]
    vars: {n: 'a "b" $n'}
    env: {GREETING: hello $n}
JOB
    gpuvet run job.yaml
    # shellcheck disable=SC2016
    equal "$(cat words)" 'a "b" $n; touch gotcha|$nn $HOME ${n} $||010|hello a "b" $n|'
    equal "$(sql "SELECT samples < 6, rate_low IS NULL, instr(flags, 'few_samples') > 0 FROM results")" "1|1|1"
}

@test "a failure keeps the end of the output" {
    fails() {
        command_job "$1" "$2"
        says 1 "$3" gpuvet run job.yaml
    }
    fails 'seq 100000; echo out of luck >&2; exit 7' '' "100000\\nout of luck"
    contains "$(cat stderr)" "error: the program exited with status 7; its output ends: "
    # shellcheck disable=SC2016
    fails 'kill -SEGV $$' '' "crashed: the program was killed by signal 11"
    fails 'echo done' "rate: '(\\d+) it'" "error: no line of the output matches rate; its output ends: done"
    fails 'echo 1,234 it' "rate: '([\\d,]+) it'" "the rate '1,234' is not a number above zero"
    fails 'echo 0 it' "rate: '(\\d+) it'" "the rate '0' is not a number"
    fails 'echo FAILED' "expect: PASSED" "wrong: no line of the output matches expect; its output ends: FAILED"
    echo 'benchmarks: [{benchmark: command, argv: [ls -l]}]' >job.yaml
    says 1 "cannot start ls -l: No such file or directory; argv is a list of words" gpuvet run job.yaml
}

@test "a line that reject matches fails the case, however early it comes" {
    command_job 'echo gpu 0 OK; echo gpu 1 BAD; seq 100000' 'expect: OK, reject: BAD'
    says 1 "wrong: a line of the output matches reject: 'gpu 1 BAD'" gpuvet run job.yaml
    command_job 'printf "OK\r\nOK\n"' "reject: '^(?!OK)'"
    gpuvet run job.yaml
    command_job true "reject: '('"
    says 2 "reject: " gpuvet run job.yaml
}

@test "a printed rate is stored exactly" {
    # shellcheck disable=SC2016
    command_job 'echo "$1 it/s"' "rate: '(\\S+) it/s', vars: {n: [7, 49, 0.3, 1301.7, 123456789012]}"
    gpuvet run job.yaml
    equal "$(sql "SELECT count(*) FROM results WHERE rate = json_extract(params, '$.vars.n') + 0 AND rate_low = rate AND rate_high = rate")" 5
}

@test "where lower is better, the rate is the reciprocal, and the figure a metric" {
    # shellcheck disable=SC2016
    command_job 'echo "took $1"' "rate: 'took (\\S+)', unit: [ms, s/step], better: lower, vars: {n: 8}"
    gpuvet run job.yaml
    equal "$(sql "SELECT rate, results.unit, value, metrics.unit FROM results JOIN metrics USING (result_id) WHERE name = 'figure' ORDER BY case_number" | xargs)" \
        "0.125|1/ms|8.0|ms 0.125|1/(s/step)|8.0|s/step"
    contains "$(sql "SELECT workload_key FROM results")" " better=lower "
    command_job true 'better: lower'
    says 2 "better: lower needs a rate" gpuvet run job.yaml
}

@test "the end of the output is kept as valid UTF-8, whether the case passes or fails" {
    # shellcheck disable=SC2016
    command_job 'yes é | head -n 20000; printf "\377\001 end of $1"; exit $1' 'vars: {n: [0, 3]}'
    exits 1 gpuvet run job.yaml
    gpuvet merge gpuvet.db --db merged.db
    equal "$(sql "SELECT status, substr(output, -8), length(CAST(output AS BLOB)) BETWEEN 16380 AND 16384
                  FROM results JOIN outputs USING (result_id) ORDER BY case_number" merged.db | xargs)" "ok|end of 0|1 error|end of 3|1"
    sql "SELECT output FROM outputs" | iconv -f UTF-8 -t UTF-8 >/dev/null
    command_job 'head -c 20000 /dev/zero | tr "\0" "\1"'
    gpuvet run job.yaml --db controls.db
    equal "$(sql "SELECT length(output) FROM outputs" controls.db)" 16384
}

@test "a job without reject and better has the cases that release 0.1 stored" {
    command_job 'echo 4 it' "rate: '(\\d+) it', expect: it, vars: {n: 1}"
    gpuvet run job.yaml
    # shellcheck disable=SC2016
    equal "$(sql "SELECT fingerprint, case_digest, workload_key, params FROM run, result JOIN setup ON setup.id = setup")" \
        '1 cases 0661452f2662fa06, 1 times|459724705778301446|command/1 argv=["./program","$n"] expect=it rate=(\d+) it scope=device vars={"n":1}|{"argv":["./program","$n"],"env":{},"expect":"it","rate":"(\\d+) it","scope":"device","unit":"","vars":{"n":1}}'
}

@test "plan allows a program for the whole node one run" {
    command_job true 'scope: node, measure: {timeout: 30min}'
    says 0 "Allow 30 min 0 s for a node with one device, and 30 min 0 s for one with 8" gpuvet plan job.yaml
}

@test "a timeout ends the children too, also one that has left the process group" {
    command_job "setsid $LONG_SLEEP & ($LONG_SLEEP &); echo begun; $LONG_SLEEP" 'measure: {timeout: 0.5s}'
    says 1 "timeout: the program did not finish within measure.timeout; its output ends: begun" gpuvet run job.yaml
    no_sleep_is_left
    command_job "setsid $LONG_SLEEP &"
    gpuvet run job.yaml
    no_sleep_is_left
}

@test "a run that is stopped or killed leaves no program behind" {
    for ending in TERM:3 KILL:137; do
        rm -f begun
        command_job "setsid $LONG_SLEEP & touch begun; $LONG_SLEEP"
        gpuvet run job.yaml &
        await test -e begun
        kill "-${ending%:*}" $!
        exits "${ending#*:}" wait $!
        await no_sleep_is_left
    done
}

@test "endless output, also without a line break, fills no memory" {
    # shellcheck disable=SC2016
    command_job 'head -c 100M /dev/zero; yes | head -c 2M; echo; grep VmRSS /proc/$PPID/status' \
        "rate: 'VmRSS:\\s*(\\d+)', measure: {min_samples: 1, timeout: 10min}"
    ASAN_OPTIONS=$ASAN_OPTIONS:quarantine_size_mb=1 gpuvet run job.yaml
    equal "$(sql "SELECT rate < 90000 FROM results")" 1
    command_job 'yes' 'measure: {timeout: 0.3s}'
    says 1 "timeout: the program did not finish" gpuvet run job.yaml
}

@test "a slow program gets as many runs as its timeout has room for" {
    command_job 'sleep 0.4' 'measure: {timeout: 1.2s}'
    gpuvet run job.yaml
    equal "$(sql "SELECT status, stopped, samples < 3 FROM results")" "ok|timeout|1"
}

@test "it sees its own device, or once a node all of them" {
    # shellcheck disable=SC2016
    command_job 'echo "$1 $CUDA_VISIBLE_DEVICES" >>seen' 'scope: [device, node], vars: {n: x}, measure: {min_samples: 1}'
    GPUVET_WORKER_DIR=$FAULTY GPUVET_AS_NVIDIA=1 mpirun -n 2 --bind-to none gpuvet run job.yaml --set devices=cpu
    equal "$(uniq seen | xargs)" "x GPU-0 x GPU-1 x GPU-0,GPU-1"
    equal "$(sql "SELECT count(*), sum(instr(flags, 'whole_team') > 0), (SELECT done = planned FROM runs) FROM results")" "3|1|1"
}

@test "a throttle that catches a program as it starts does not hang" {
    command_job true 'host_share: 50%, measure: {min_samples: 200, timeout: 20s}'
    gpuvet run job.yaml
    equal "$(sql "SELECT status, samples FROM results")" "ok|200"
}

@test "it runs under the conditions that can reach it" {
    command_job 'sleep 0.05; nproc' "rate: '(\\d+)', host_cores: 1, concurrency: node, host_share: [1, 50%]"
    taskset -c 0,1 true || skip "needs two cores"
    gpuvet run job.yaml --set devices=cpu
    equal "$(sql "SELECT count(*), max(devices), count(total_rate) FROM device_groups")" "2|2|2"
    equal "$(sql "SELECT count(*) FROM metrics WHERE name = 'host_share' AND abs(value - 0.5) < 0.1")" 2
    command_job true 'sm_share: [1, 50%], cache: [warm, cold]'
    gpuvet run job.yaml --db skips.db
    equal "$(sql "SELECT count(*), reason FROM results WHERE status = 'skipped'" skips.db)" "3|sm_share, pause and cache: cold cannot be applied to an external program"
}
