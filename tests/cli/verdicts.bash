# For the tests of what check, fleet and health have in common, on simulated nodes of four H100s.
load common

# visit NODES [PLANTS [OPTION...]]: runs job.yaml on each node. Unless the test has written one, it has three cases.
visit() {
    [[ -f job.yaml ]] || echo 'benchmarks: [{benchmark: stream, size: 1GiB}, {benchmark: flops}, {benchmark: transfer}]' >job.yaml
    simulate '{"devices": '"${CARDS:-4}"', "plants": [{"model": "NVIDIA H100 80GB HBM3", "sensors": true}'"${2:+, $2}"']}'
    local node
    for node in $1; do
        GPUVET_HOST=$node env ${VISIBLE:+"CUDA_VISIBLE_DEVICES=$VISIBLE"} gpuvet run job.yaml "${@:3}" &>>log || (($? != 2))
    done
}

under_slurm() {
    export SLURM_JOB_ID=11 SLURM_GPUS_ON_NODE=${1:-4} GPUVET_SHARED_NODE=${2:-0}
}

# checked STATUS ORDER [OPTION...]
checked() {
    echo "$2" >order.yaml
    exits "$1" gpuvet check order.yaml "${@:3}"
}

# all_find STATUS ALERTS [OPTION...]: fleet has just these alerts, and check and health agree on the faults.
all_find() {
    equal "$(alerts report fleet "${@:3}")" "$2"
    exits "$1" gpuvet report fleet --gate "${@:3}" >fleet.txt
    checked "$1" 'gpu: H100 SXM' "${@:3}" >check.txt
    exits $(($1 == 1 ? 1 : 3)) gpuvet report health --gate "${@:3}" >health.txt
}

states() {
    sql "SELECT host || ' ' || substr(pci_address, 6, 2) || ' ' || state FROM inventory WHERE state <> 'present' ORDER BY 1" | paste -sd ';'
}
