#!/usr/bin/env bats
# gpuvet submit where there is no Slurm: scripts, and a stand-in for sbatch.
load common

directives() {
    gpuvet submit job.yaml --dry-run | sed -n 's/^#SBATCH --//p' | xargs -d '\n'
}

@test "by default a job takes one whole node, for the time that plan allows" {
    without_slurm
    job
    equal "$(directives)" 'job-name=gpuvet-job nodes=1 ntasks-per-node=1 exclusive mem=0 time=00:08:00 signal="B:USR1@120" requeue open-mode=append'
    equal "$(find . -name 'gpuvet.db*')" ""
}

@test "every key reaches the script" {
    without_slurm
    job 'slurm: {partition: no, account: a b, qos: q, constraint: "x&(y|z)", reservation: r, nodelist: ["g[1-2]", h],' \
        '  exclude: g2, layout: 2x4, gpu_type: a100, ntasks_per_node: 4, cpus_per_task: 2, mem: 1.5G, exclusive: false,' \
        '  time: 12:00:00, requeues: 0, launcher: srun --mpi=pmi2, setup: [module load cuda, export A=1]}'
    equal "$(directives)" 'job-name=gpuvet-job partition=no account="a b" qos=q reservation=r exclude=g2 constraint="x&(y|z)" nodelist="g[1-2],h" nodes=2 ntasks-per-node=4 cpus-per-task=2 gpus-per-node=a100:4 mem=1536M time=12:00:00 signal="B:USR1@120" no-requeue open-mode=append'
    gpuvet submit job.yaml --dry-run >script.sh
    contains "$(cat script.sh)" $'\nmodule load cuda\nexport A=1\n'
    contains "$(cat script.sh)" " --cpus-per-task=2 --mpi=pmi2 "
    bash -n script.sh
}

@test "srun gets --mpi=pmix only where it offers that" {
    without_slurm
    job
    lacks "$(gpuvet submit job.yaml --dry-run)" pmix
    printf '#!/bin/sh\necho "srun: pmix" >&2\n' >shims/srun
    contains "$(gpuvet submit job.yaml --dry-run)" "srun --mpi=pmix "
    contains "$(gpuvet submit job.yaml --dry-run --set slurm.launcher=mpirun)" "mpirun --bind-to none \\"
}

@test "each combination of the axes is a job, and so is each node of a sweep" {
    without_slurm
    job 'slurm: {partition: [a, b], nodes: {from: 1, to: 4, factor: 2}, gpus_per_node: [1, 4]}'
    says 0 "12 scripts" gpuvet submit job.yaml --dry-run
    job 'slurm: {each_node: true, nodelist: "g[08-11],h", exclude: g09}'
    equal "$(directives | grep -o 'nodelist=[a-z0-9]*' | xargs)" "nodelist=g08 nodelist=g10 nodelist=g11 nodelist=h"
    says 0 "EACH-NODE stands for" gpuvet submit "$ROOT/jobs/acceptance.yaml" --dry-run
}

@test "without sbatch, nothing is created" {
    job
    says 1 "sbatch is not on the PATH" env PATH="$PREFIX/bin" gpuvet submit job.yaml
    equal "$(find . -name 'gpuvet.db*')" ""
}

@test "a refusal of the third of five jobs stops no other, and --resume sends just that one" {
    without_slurm
    job 'slurm: {nodes: [1, 2, 3, 4, 5]}'
    cat >shims/sbatch <<'SHIM'
#!/usr/bin/env bash
[[ -e mended || ${*: -1} != */3.sbatch ]] || { echo "sbatch: error: QOSMaxSubmitJobPerUserLimit" >&2; exit 1; }
echo "$(basename "${@: -1}") ${*:3:1}" >>sent
wc -l <sent
SHIM
    chmod +x shims/sbatch
    says 1 "job 3 (nodes=3) was not sent: sbatch: error: QOSMaxSubmitJobPerUserLimit" gpuvet submit job.yaml -- --account=x
    equal "$(cut -d . -f 1 sent | xargs)" "1 2 4 5 collect"
    equal "$(sql "SELECT group_concat(state) FROM submitted_jobs")" "pending,pending,not sent,pending,pending"
    contains "$(brief report runs)" "QOSMaxSubmitJobPerUserLimit"
    touch mended
    gpuvet submit job.yaml --resume
    equal "$(tail -n +6 sent | xargs)" "3.sbatch --account=x collect.sbatch --account=x"
    says 2 "no submission whose id starts with 'zz'" gpuvet submit --resume=zz
}

@test "one vendor's missing node is not made good by another's of the same name" {
    without_slurm
    printf '#!/bin/sh\necho "n1|gpu*|down|(null)|no power"\n' >shims/sinfo
    printf '#!/bin/sh\nexit 1\n' >shims/sbatch
    chmod +x shims/sbatch
    simulate '{"devices": 4}'
    job 'slurm: {each_node: true}'
    says 3 "the node is down (no power)" gpuvet submit job.yaml --db acme.db
    GPUVET_HOST=host-one SLURMD_NODENAME=n1 gpuvet run job.yaml --db bolt.db
    gpuvet merge acme.db --tag vendor=acme
    gpuvet merge bolt.db --tag vendor=bolt
    contains "$(gpuvet report fleet)" "Missing or incomplete nodes of acme: n1"
    gpuvet merge acme.db bolt.db --db one-site.db
    contains "$(gpuvet report fleet --db one-site.db)" "All 4 devices passed"
}

# sweep NODES: submits a sweep into a database of 50 MB, whose merges are then 12 s apart. No job starts by itself:
# job N is in the state that the file N.state gives, and gone from the queue without that file.
sweep() {
    without_slurm
    simulate '{"devices": 1}'
    job "slurm: {each_node: true, nodelist: 'n[1-$1]'}"
    gpuvet import "$ROOT/jobs/quotes.csv"
    sql "CREATE TABLE ballast AS SELECT zeroblob(50000000)"
    cat >shims/sbatch <<'SHIM'
#!/usr/bin/env bash
name=$(basename "${@: -1}" .sbatch)
echo PENDING >"${name/collect/999}.state"
echo "${name/collect/999}"
SHIM
    printf '#!/bin/sh\nseq -f "n%%g|gpu*|idle|(null)|none" %s\n' "$1" >shims/sinfo
    cat >shims/squeue <<'SHIM'
#!/usr/bin/env bash
for file in *.state; do
    [[ ! -e $file ]] || echo "${file%.state}|$(<"$file")|Resources"
done
SHIM
    chmod +x shims/*
    gpuvet submit job.yaml
}

# sweep_job NUMBER
sweep_job() {
    local folder=(gpuvet.db.jobs/*/)
    echo RUNNING >"$1.state"
    GPUVET_HOST=n$1 GPUVET_SUBMISSION=$(basename "${folder[0]}") GPUVET_SUBMISSION_JOB=$1 \
        gpuvet supervise -- gpuvet run job.yaml --db "${folder[0]}$1.live"
    rm "$1.state"
}

# Each rewrite raises the revision of every job's row.
rewrites() {
    sql "SELECT max(revision) - 2 FROM submitted_job"
}

@test "a sweep's jobs merge only when a merge is due, or when they are the last" {
    sweep 6
    for number in 1 2 3; do
        touch gpuvet.db
        says 0 "a later job will merge these results" sweep_job $number
    done
    equal "$(rewrites)" 0
    touch -d '1 hour ago' gpuvet.db
    sweep_job 4
    equal "$(sql "SELECT count(DISTINCT host) FROM results WHERE host < 'n4'")" 3
    before=$(rewrites)
    ((before == 1))
    touch gpuvet.db
    sweep_job 5
    touch gpuvet.db
    sweep_job 6
    equal "$(rewrites) $(sql "SELECT DISTINCT state FROM submitted_jobs; SELECT count(source) FROM run" | xargs)" "2 finished 0"
    has_each_once 18
}

@test "jobs that end together share one merge" {
    sweep 4
    folder=(gpuvet.db.jobs/*/)
    id=$(basename "${folder[0]}")
    for number in 1 2 3 4; do
        GPUVET_HOST=n$number gpuvet run job.yaml --db "${folder[0]}$number.live"
        echo '{"finished": true, "status": 0}' >"${folder[0]}$number.ended"
    done
    # Each job now finds that it is the last.
    for number in 1 2 3 4; do
        touch gpuvet.db
        GPUVET_SUBMISSION=$id GPUVET_SUBMISSION_JOB=$number gpuvet supervise -- true
    done
    equal "$(rewrites)" 1
    has_each_once 12
}

@test "from Slurm 26.05 on, SLURM_JOB_EXCLUSIVE says whether the node is shared" {
    without_slurm
    simulate '{}'
    job
    printf '#!/bin/sh\necho NO\n' >shims/squeue
    gpuvet submit job.yaml --dry-run | sed '/^exec /,$d' >script.sh
    # shellcheck disable=SC2016
    echo 'gpuvet run job.yaml --db "$1.db"' >>script.sh
    sed -i '/GPUVET_SUBMISSION=/d' script.sh
    for exclusive in "" NODE TOPO NO USER MCS; do
        SLURM_JOB_ID=7 SLURM_JOB_EXCLUSIVE=$exclusive bash script.sh "of$exclusive"
        sql "SELECT max(instr(coalesce(flags, ''), 'shared_node') > 0) FROM results" "of$exclusive.db" >>shared
    done
    equal "$(xargs <shared)" "0 0 0 1 1 1"
}

@test "--wait gives up on a job that only a person can release, in any of Slurm's pending states" {
    without_slurm
    job 'slurm: {partition: gpu-long, nodes: 2}'
    printf '#!/bin/sh\necho 7\n' >shims/sbatch
    printf '#!/bin/sh\ncat queue\n' >shims/squeue
    printf '#!/bin/sh\nprintf "%%s|idle||none\\n" "n1|gpu-long" "n2|gpu"\n' >shims/sinfo
    chmod +x shims/*
    for state in 'REQUEUE_HOLD|launch failure limit exceeded requeued held' 'RESV_DEL_HOLD|Reservation r was deleted' \
        'PENDING|QOSMinGRES' 'PENDING|QOSMaxMemoryPerNode' 'PENDING|AccountNotAllowed' 'PENDING|Nodes required for job are DOWN'; do
        echo "7|$state" >queue
        GPUVET_PATIENCE=0.1s says 3 "job 1 cannot start" timeout 60 gpuvet submit job.yaml --wait
    done
}
