#!/usr/bin/env bats
# The ready-made jobs, for a user who has no checkout.
load common

script_of() {
    gpuvet plan "$1" --format json | jq -r '.[0].params.argv[1]'
}

@test "init lists every job and example, each with one sentence" {
    gpuvet init --format json >list.json
    expected=$(find "$ROOT/jobs" -name '*.yaml' -o -name '*.csv' -o -name '*.txt' | sed 's|.*/||; s/\..*//' | LC_ALL=C sort)
    equal "$(jq -r 'map(.name) | sort[]' list.json)" "$expected"
    equal "$(jq -c 'map(select(.description | length < 20 or length > 110 or test("[,:]$")))' list.json)" "[]"
    equal "$(jq -r '.[] | select(.name == "scaling") | .kind + ": " + .description' list.json)" \
        "job: Are two servers of two GPUs faster than one of four?"
    equal "$(gpuvet init --format csv | sed -n 1p)" name,kind,description
    contains "$(gpuvet init)" "Double-complex 2D FFTs from 64x64 to 1024x1024"
}

@test "a copy is the same job, and names its schema and itself" {
    says 0 "wrote card.yaml" gpuvet init card
    equal "$(gpuvet plan card.yaml --format csv)" "$(gpuvet plan "$ROOT/jobs/card.yaml" --format csv)"
    schema=$(sed -n '1s|^# yaml-language-server: .schema=file://||p' card.yaml)
    equal "$(jq -r .title "$schema")" "A gpuvet job"
    gpuvet init CARD mine.yaml
    contains "$(cat mine.yaml)" "gpuvet run mine.yaml"
    mkdir folder
    gpuvet init card.yaml folder
    gpuvet plan folder/card.yaml
}

@test "an example is copied as it is, and is no job" {
    equal "$(gpuvet init --format json | jq -r '.[] | select(.name == "order") | .kind')" example
    gpuvet init order
    gpuvet init quotes
    cmp order.yaml "$ROOT/jobs/order.yaml"
    cmp quotes.csv "$ROOT/jobs/quotes.csv"
    says 2 "unknown ready-made job 'order'" gpuvet plan order
}

@test "init never overwrites, and a refusal leaves nothing" {
    mkdir empty
    cd empty
    echo mine | tee quick.yaml >pytorch_fft_step.py
    ln -s nowhere link.yaml
    says 2 "quick.yaml exists" gpuvet init quick
    says 2 "link.yaml exists" gpuvet init quick link.yaml
    says 2 "pytorch_fft_step.py exists" gpuvet init pytorch
    says 2 "cannot write no/quick.yaml" gpuvet init quick no/quick.yaml
    says 2 "did you mean 'burn-in'?" gpuvet init burnin
    says 2 "gpuvet init NAME FILE" gpuvet init card -o card.yaml
    says 2 "unexpected argument 'c'" gpuvet init card b c
    equal "$(cat quick.yaml pytorch_fft_step.py | xargs)" "mine mine"
    equal "$(echo *)" "link.yaml pytorch_fft_step.py quick.yaml stderr stdout"
}

@test "a job's script is found from any folder, copied or not" {
    folder='a, "b" #c'
    mkdir "$folder" elsewhere
    gpuvet init pytorch "$folder"
    gpuvet init pytorch "$folder/second.yaml"
    cd elsewhere
    equal "$(script_of "../$folder/second.yaml")" "$(realpath "../$folder/pytorch_fft_step.py")"
    cmp "../$folder/pytorch_fft_step.py" "$ROOT/jobs/pytorch_fft_step.py"
    cmp "$(script_of pytorch)" "$ROOT/jobs/pytorch_fft_step.py"
}

@test "plan, run and submit take a ready-made job's name, unless a file has it" {
    equal "$(gpuvet plan fft-fp64 --format csv)" "$(gpuvet plan "$ROOT/jobs/fft-fp64.yaml" --format csv)"
    contains "$(gpuvet submit scaling --dry-run)" "/job/scaling.yaml"
    mkdir quick
    gpuvet run quick --set 'benchmarks=[{benchmark: transfer, size: 4KiB}]' --set measure.max_time=5ms
    equal "$(sql "SELECT job, count(*) FROM results WHERE status = 'ok'")" "quick|2"
    job
    mv job.yaml card
    equal "$(gpuvet plan card --format json | jq length)" 3
}

@test "a job that is not there leads to the ready-made one" {
    says 2 "did you mean 'fft-fp64'?" gpuvet plan fft-fp46
    says 2 "cannot read jobs/quick.yaml: No such file or directory; for the ready-made job, write just 'quick'" \
        gpuvet plan jobs/quick.yaml
    says 2 "cannot read" gpuvet plan other.yaml
    equal "$(cat stderr)" "gpuvet: cannot read other.yaml: No such file or directory"
}

@test "generate says what it can write, and when it cannot" {
    says 2 "did you mean 'schema'?" gpuvet generate shema
    says 1 "No space left" bash -c 'gpuvet generate man >/dev/full'
}
