# Makes up each node's /sys in the folder sys/NODE, with the files and formats of the kernel's Documentation/ABI.
load verdicts

# put FOLDER [FILE=TEXT...]
put() {
    local entry
    [[ -d $1 ]] || mkdir -p "$1"
    for entry in "${@:2}"; do echo "${entry#*=}" >"$1/${entry%%=*}"; done
}

# on_card NODE CLASS_ENTRY BUS: the entry belongs to the PCI device 0000:BUS:00.0.
on_card() {
    local card=$PWD/sys/$1/devices/pci0000:00/0000:$3:00.0
    put "$card" vendor=0x15b3 device=0x1021 {current,max}_link_speed='32.0 GT/s PCIe' {current,max}_link_width=16
    put "sys/$1/class/$2"
    ln -s "$card" "sys/$1/class/$2/device"
}

# ethernet NODE NAME BUS [FILE=TEXT...]
ethernet() {
    put "sys/$1/class/net/$2/statistics" tx_bytes=5000 rx_crc_errors=9
    on_card "$1" "net/$2" "$3"
    put "sys/$1/class/net/$2" type=1 dev_port=0 flags=0x1003 carrier=1 speed=25000 carrier_down_count=1 "${@:4}"
}

# port NODE NUMBER [FILE=TEXT...]: changes the port mlx5_NUMBER:1.
port() {
    put "sys/$1/class/infiniband/mlx5_$2/ports/1" "${@:3}"
}

# infiniband NODE NUMBER [FILE=TEXT...]: a sound port mlx5_NUMBER:1 at 0000:eNUMBER:00.0, with the interface ibNUMBER.
infiniband() {
    local device=sys/$1/class/infiniband/mlx5_$2
    put "$device/ports/1/counters" port_xmit_data=70000 symbol_error=3 port_rcv_errors=0 link_error_recovery=0 \
        local_link_integrity_errors=0 link_downed=2
    put "$device" fw_ver=28.39.1002 board_id=MT_0000000838
    on_card "$1" "infiniband/mlx5_$2" "e$2"
    port "$1" "$2" link_layer=InfiniBand 'state=4: ACTIVE' 'phys_state=5: LinkUp' 'rate=400 Gb/sec (4X NDR)' "${@:3}"
    ethernet "$1" "ib$2" "e$2" type=32 speed=400000
}

# shellcheck disable=SC2034 # the test files use it
UNCABLED=('state=1: DOWN' 'phys_state=2: Polling' 'rate=10 Gb/sec (4X SDR)')

# servers NODE...: each has two InfiniBand ports in use and an uncabled one, and likewise one Ethernet port and another.
servers() {
    local node
    for node; do
        infiniband "$node" 0
        infiniband "$node" 1
        infiniband "$node" 2 "${UNCABLED[@]}"
        ethernet "$node" eno1 f0
        ethernet "$node" eno2 f1 carrier=0 speed=-1
    done
}

# alone NODE...: each node runs the job by itself.
alone() {
    local node
    for node; do GPUVET_SYSFS=$PWD/sys/$node CARDS=2 visit "$node"; done
}

# run_on_nodes COUNT JOB: one run on node001 and the next nodes.
run_on_nodes() {
    # shellcheck disable=SC2016
    on_nodes "$1" bash -c 'GPUVET_SYSFS=$PWD/sys/$GPUVET_HOST exec gpuvet run "$0"' "$2" &>>log
}

# together COUNT [FILE=RISE...]: node001 and the next nodes run a program at once. Meanwhile each FILE below sys/ rises.
together() {
    rm -rf sent.*
    cat >traffic.sh <<'SCRIPT'
# The program runs again and again until all members have sampled.
mkdir "sent.$GPUVET_HOST" 2>/dev/null || exit 0
for entry in $1; do
    file=sys/${entry%=*}
    [[ $entry != "$GPUVET_HOST"/* ]] || echo $(($(<"$file") + ${entry#*=})) >"$file"
done
SCRIPT
    echo "{devices: 0, measure: {max_time: 1ms, min_samples: 1}, benchmarks: [{benchmark: command, concurrency: cluster, argv: [bash, traffic.sh, '${*:2}']}]}" >together.yaml
    run_on_nodes "$1" together.yaml
}
