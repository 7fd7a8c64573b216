#!/usr/bin/env bats
# Jobs on a real Slurm that are signalled, pre-empted, cancelled or killed, and then go on.
load common
load slurm

# Forty results a node. The last case hangs until the file `signalled` exists, so that the job is
# still running when the test signals it, however busy the machine is.
slow_job() {
    rm -f signalled
    simulate '{"devices": 2, "delay": '"${DELAY:-0.03}"', "plants":
               [{"device": 1, "work": "size=20MiB", "fault": "hang", "unless_file": "signalled"}]}'
    printf '%s\n' "$@" 'benchmarks: [{benchmark: transfer, size: {from: 1M, to: 20M, step: 1M}}]' >job.yaml
}

# Slurm holds a requeued job back for two minutes. Within the same second, a node would refuse it.
hurry() {
    await job_is "$1" PENDING
    touch signalled
    sleep 2
    on_head scontrol update JobId="$1" StartTime=now
}

waits_for_nodes() {
    [[ $(on_head squeue --noheader --jobs="$1" --format='%T %r') =~ ^PENDING\ (Resources|ReqNodeNotAvail|Nodes\ required) ]]
}

@test "a job shows its progress; signalled, it is requeued and finishes with each case once" {
    for launcher in srun mpirun; do
        rm -rf gpuvet.db*
        slow_job "slurm: {launcher: $launcher, nodes: 2}"
        id=$(on_head gpuvet submit job.yaml --format json | jq -r '.[0].slurm_job_id')
        await has_results 1
        without_locks sqlite3 gpuvet.db 'SELECT count(*) FROM results'
        equal "$(gpuvet report runs --section runs --format json | jq -c 'map([.state, .done < .planned])')" '[["running",true]]'
        on_head scancel --batch --signal=USR1 "$id"
        hurry "$id"
        await queue_is_empty
        has_each_once 80
        equal "$(sql "SELECT state FROM runs; SELECT state FROM submitted_jobs" | xargs)" "complete finished"
        contains "$(cat gpuvet.db.jobs/*/1.log)" "resuming run"
    done
}

@test "a pre-empted job resumes on its own nodes" {
    slow_job 'slurm: {nodes: 2}'
    on_head gpuvet submit job.yaml
    await has_results 1
    on_head sbatch --partition=urgent --nodelist=n1 --exclusive --wrap 'until [ -e released ]; do sleep 0.1; done'
    hurry "$(job_id 1)"
    # n2 and n3 are free, and the job must wait for n1 all the same.
    await waits_for_nodes "$(job_id 1)"
    touch released
    await queue_is_empty
    has_each_once 80
    contains "$(cat gpuvet.db.jobs/*/1.log)" "resuming run"
}

@test "requeueing is bounded, a cancelled job stays cancelled, and --resume finishes both" {
    slow_job 'slurm: {nodelist: n1, requeues: 0}'
    on_head gpuvet submit job.yaml --db bounded.db
    on_head gpuvet submit job.yaml --db cancelled.db --set slurm.nodelist=n2 --set slurm.requeues=5
    await has_results 1 bounded.db
    await has_results 1 cancelled.db
    on_head scancel --batch --signal=USR1 "$(job_id 1)"
    on_head scancel "$(job_id 3)"
    await queue_is_empty
    on_head scontrol update PartitionName=gpu State=DOWN # keeps the jobs queued, to be counted
    touch signalled
    for database in bounded.db cancelled.db; do
        equal "$(sql "SELECT state FROM submitted_jobs" $database)" unfinished
        says 2 "belongs to a submission" gpuvet run job.yaml --resume --db $database
        on_head gpuvet submit --resume --db $database &
        on_head gpuvet submit --resume --db $database
        wait $!
    done
    equal "$(on_head squeue --noheader --name=gpuvet-job | wc -l)" 2
    on_head scontrol update PartitionName=gpu State=UP
    await queue_is_empty
    has_each_once 40 bounded.db
    has_each_once 40 cancelled.db
}

@test "a resumed job retries its failures on request, and is finished after a card was swapped" {
    simulate '{"devices": 2, "plants": [{"device": 1, "fault": "wrong", "unless_file": "mended"}]}'
    job 'slurm: {nodelist: n1}'
    says 1 "a case failed" on_head gpuvet submit job.yaml --wait
    touch mended
    simulate '{"devices": 2, "plants": [{"device": 0, "serial": 1}]}'
    says 3 "finished: some devices were not measured" on_head gpuvet submit --retry-failed --wait
    equal "$(sql "SELECT count(*), sum(status = 'ok') FROM results; SELECT state FROM submitted_jobs" | xargs)" "9|9 finished"
}

@test "a job that is killed outright is merged all the same" {
    DELAY=0.15 slow_job
    on_head gpuvet submit job.yaml
    await has_results 1
    await has_results 20 "$(echo gpuvet.db.jobs/*/1.live)"
    on_head pkill -KILL -x gpuvet
    await queue_is_empty
    has_results 20
    equal "$(sql "SELECT state, detail LIKE 'Slurm ended it as FAILED%' FROM submitted_jobs")" "unfinished|1"
}
