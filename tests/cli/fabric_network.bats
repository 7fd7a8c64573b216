#!/usr/bin/env bats
# The fabric on a real Slurm of four nodes, which are network namespaces with real TCP between them.
export CLUSTER_NODES=4
load common
load slurm

# limit NODE RATE [PEER...]: what node nNODE sends to each of the peers has that rate, and to each other node 16 Mbit/s.
# At such rates the network sets the speed, however busy the processors are.
limit() {
    {
        echo "qdisc add dev eth0 root handle 1: htb"
        for peer in 1 2 3 4; do
            [[ " ${*:3} " == *" $peer "* ]] && rate=$2 || rate=16mbit
            echo "class add dev eth0 parent 1: classid 1:$peer htb rate $rate burst 16k quantum 1500"
            echo "filter add dev eth0 parent 1: protocol ip u32 match ip dst 10.77.0.$peer flowid 1:$peer"
        done
    } >"limits.$1"
}

# Applies the limits, measures all pairs, and prints the faults.
faults() {
    rm -f gpuvet.db
    # shellcheck disable=SC2016
    on_head srun --nodes=4 sh -c 'tc qdisc del dev eth0 root 2>/dev/null; tc -batch "limits.${SLURMD_NODENAME#n}"' || return
    POCL_DEVICES=pthread on_head srun --mpi=pmix --nodes=4 gpuvet run job.yaml >&2 || return
    rows fabric alerts 'map(select(.severity != "warning") | [.severity, .kind, .subject, .host, .peer_host] | map(values) | join(" "))'
}

@test "submit runs the job fabric across the nodes" {
    on_head gpuvet submit fabric --wait --set slurm.nodes=4 --set repeats=1
    equal "$(sql "SELECT nodes, state FROM runs")" "4|complete"
    contains "$(brief report fabric)" "12 of 12"
    gpuvet report fabric --gate
}

@test "over real TCP, a link or a node that tc slows is named, and nothing else" {
    unset GPUVET_WORKER_DIR
    # A message that is sent at once needs no answer, for which the rank would have to wait for a processor.
    export OMPI_MCA_btl_tcp_{eager_limit,rndv_eager_limit,max_send_size}=300000
    cat >job.yaml <<'JOB'
devices: cpu
measure: {max_time: 100ms, min_samples: 6}
benchmarks: [{benchmark: exchange, pattern: all_pairs, path: host, size: 128KiB}]
JOB
    for node in 1 2 3 4; do limit "$node" 16mbit; done
    limit 2 3mbit 3
    equal "$(faults)" '["fail slow link n2 n3"]'
    equal "$(sql "SELECT DISTINCT json_extract(facts, '$.transport') LIKE '%btl tcp' FROM results")" 1
    limit 2 3mbit 1 3 4
    equal "$(faults)" '["fail slow node n2"]'
}
