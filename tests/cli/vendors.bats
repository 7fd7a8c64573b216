#!/usr/bin/env bats
# AMD's and Intel's cards: PoCL's devices pass for them, beside a sysfs that the test writes.
load common

setup() {
    enter_test_folder
    export GPUVET_SYSFS=$PWD/sys
    unset CUDA_VISIBLE_DEVICES
    mkdir -p sys/bus/pci/devices sys/class/kfd/kfd/topology/nodes/0
    printf 'cpu_cores_count 8\nsimd_count 0\n' >sys/class/kfd/kfd/topology/nodes/0/properties
    export GPUVET_WORKER_DIR=$PWD/workers
    mkdir workers
    cat >workers/gpuvet-worker-opencl <<END
#!/bin/sh
LD_PRELOAD="$PREFIX/tests/libfake_vendor.so \$LD_PRELOAD" exec "$PREFIX/libexec/gpuvet/gpuvet-worker-opencl"
END
    chmod +x workers/*
}

# files FOLDER NAME=TEXT...
files() {
    for file in "${@:2}"; do
        mkdir -p "$(dirname "$1/${file%%=*}")"
        printf '%b\n' "${file#*=}" >"$1/${file%%=*}"
    done
}

# link FOLDER VENDOR BEST NOW: a link is GIGATRANSFERSxWIDTH.
link() {
    files "$1" "vendor=$2" "max_link_speed=${3%x*} GT/s PCIe" "max_link_width=${3#*x}" \
        "current_link_speed=${4%x*} GT/s PCIe" "current_link_width=${4#*x}"
}

# card ADDRESS VENDOR LINK_OF_THE_SLOT LINK_INSIDE [NAME=TEXT...]: a PCIe 4.0 x16 card with two bridges.
card() {
    local port=sys/devices/pci-$1/port
    link "$port" 0x8086 32.0x16 "$3"
    link "$port/upper" "$2" 16.0x16 "$3"
    link "$port/upper/lower" "$2" "$4" "$4"
    link "$port/upper/lower/$1" "$2" "$4" "$4"
    files "$port/upper/lower/$1" class=0x030000 "${@:5}"
    ln -s "$PWD/$port/upper/lower/$1" sys/bus/pci/devices/
}

# kfd NODE DOMAIN BUS UNIQUE_ID
kfd() {
    files sys/class/kfd/kfd/topology/nodes "$1/properties=cpu_cores_count 0\nsimd_count 416\nlocation_id $(($3 << 8))\ndomain $2\nunique_id $4"
}

# Two MI210s, the second in a slot that runs at x4.
two_amd_cards() {
    export GPUVET_FAKE_MODEL="AMD Instinct MI210" GPUVET_FAKE_BUSES=03,43
    card 0000:03:00.0 0x1002 16.0x16 32.0x16 "$@"
    card 0000:43:00.0 0x1002 16.0x4 32.0x16 "$@"
    kfd 1 0 0x03 10
    kfd 2 0 0x43 11
}

two_intel_cards() {
    export GPUVET_FAKE_MODEL="Intel(R) Arc(TM) B580 Graphics" GPUVET_FAKE_BUSES=03,43
    card 0000:03:00.0 0x8086 16.0x16 2.5x1 "$@"
    card 0000:43:00.0 0x8086 16.0x16 2.5x1 "$@"
}

devices() {
    gpuvet devices --format json | jq -c "map($1)"
}

# copies [DURATION]
copies() {
    echo "{benchmarks: [{benchmark: transfer, size: 4096, duration: ${1:-0.1s}}], concurrency: node}" >job.yaml
    gpuvet run job.yaml
}

@test "a card has its own id, and the link of its slot" {
    two_amd_cards
    equal "$(devices '[.device_id, .link]')" '[["GPU-000000000000000a","PCIe 4.0 x16"],["GPU-000000000000000b","PCIe 4.0 x16"]]'
    copies
    equal "$(sql "SELECT generation, width FROM links ORDER BY device_key" | xargs)" "4|16 4|4"
    contains "$(alerts report fleet)" "fail narrow_link card $(sql "SELECT host FROM hosts") 43"
}

@test "an Arc card in a sound slot is not taken for PCIe 1.0 x1, and a slow slot limits a card" {
    two_intel_cards
    files sys/devices/pci-0000:43:00.0/port max_link_speed="8.0 GT/s PCIe"
    equal "$(devices .link)" '["PCIe 4.0 x16","PCIe 3.0 x16"]'
}

@test "GPUs that differ only in their PCI domain are told apart, and an APU has no link" {
    export GPUVET_FAKE_MODEL="AMD Instinct MI300A" GPUVET_FAKE_BUSES=01,01 GPUVET_FAKE_SHARED_MEMORY=1
    for domain in 0 1 2 3; do
        card "000$domain:01:00.0" 0x1002 16.0x16 16.0x16 "numa_node=$domain"
        kfd $((domain + 1)) "$domain" 1 $((domain + 160))
    done
    equal "$(devices '[.pci_address[:4], .numa_node, .link, .peak_link_gbs]')" '[["0000",0,null,null],["0001",1,null,null]]'
    equal "$(ROCR_VISIBLE_DEVICES=3,GPU-00000000000000A2 devices .numa_node)" '[2,3]'
    equal "$(ROCR_VISIBLE_DEVICES=1,2,3 GPU_DEVICE_ORDINAL=0,2 devices .numa_node)" '[1,3]'
    equal "$(ROCR_VISIBLE_DEVICES=2 devices .pci_address)" '[null,"0002:01:00.0"]'
    rm sys/class/kfd/kfd/topology/nodes/1/properties
    equal "$(devices .numa_node)" '[1,2]'
    copies
    equal "$(sql "SELECT count(*), count(width), count(max_width) FROM links")" "2|0|0"
}

@test "a partition of a card is not taken for the card" {
    two_amd_cards current_compute_partition=CPX
    equal "$(devices '[.device, (.device_id | startswith("GPU-")), .peak_fp32_gflops]' | jq -c unique)" '[["AMD Instinct MI210 CPX partition",false,null]]'
    copies
    equal "$(sql "SELECT count(catalogue_name) FROM devices")" 0
}

# shown VARIABLE...: what the program finds in them on each card, and then on the node.
shown() {
    local words=""
    for variable; do words+="\${$variable-unset}/"; done
    echo "echo \"$words\" >>seen" >program.sh
    echo '{benchmarks: [{benchmark: command, argv: [sh, program.sh], scope: [device, node], measure: {min_samples: 1}}]}' >job.yaml
    rm -f seen gpuvet.db
    gpuvet run job.yaml >&2
    uniq seen | xargs
}

@test "a program is shown only its own card" {
    two_amd_cards
    kfd 2 0 0x43 0
    equal "$(CUDA_VISIBLE_DEVICES=0,1 shown ROCR_VISIBLE_DEVICES CUDA_VISIBLE_DEVICES)" "GPU-000000000000000a/unset/ 1/unset/ GPU-000000000000000a,1/unset/"
    rm -r sys/class/kfd
    equal "$(shown ROCR_VISIBLE_DEVICES CUDA_VISIBLE_DEVICES)" "unset/unset/"
    equal "$(sql "SELECT count(*) FROM results WHERE reason LIKE '%only this GPU%'")" 2
    GPUVET_FAKE_MODEL="Intel(R) Arc(TM) B580 Graphics"
    equal "$(shown ZE_AFFINITY_MASK)" "0/ 1/ 0,1/"
    equal "$(ZE_AFFINITY_MASK=2,5 shown ZE_AFFINITY_MASK)" "2/ 5/ 2,5/"
    # Each product family is a platform of its own, so both cards would count as the first.
    equal "$(GPUVET_FAKE_OTHER_PLATFORM=43 shown ZE_AFFINITY_MASK)" "unset/"
}

@test "peaks come from the catalogue, and a result is held against them" {
    two_amd_cards
    equal "$(devices '[.peak_fp32_gflops, .peak_fp64_gflops, .peak_memory_gbs] | map(round)' | jq -c unique)" '[[45260,22630,1638]]'
    job
    gpuvet run job.yaml
    equal "$(sql "SELECT DISTINCT round(peak_rate), instr(flags, 'maybe_in_cache'), instr(flags, 'in_cache') > 0 FROM results WHERE benchmark = 'stream'")" "1638.0|0|1"
    equal "$(GPUVET_FAKE_MODEL="Intel(R) Arc(TM) B580 Graphics" devices '.peak_memory_gbs | round')" '[456,456]'
    equal "$(GPUVET_FAKE_MODEL="AMD Radeon Graphics" devices .peak_memory_gbs)" '[null,null]'
}

# driver NAME: binds every card to it.
driver() {
    for folder in sys/bus/pci/devices/*; do ln -s "../../bus/pci/drivers/$1" "$folder/driver"; done
}

# metrics NAME...: of the second card.
metrics() {
    for name; do
        sql "SELECT coalesce(max(CAST(round(value) AS INTEGER)), '-') FROM metrics JOIN results USING (result_id) JOIN devices USING (device_key)
             WHERE name = '$name' AND devices.pci_address = '0000:43:00.0'"
    done | xargs
}

# during SCRIPT: runs it as a case, on the second card.
during() {
    echo "cd sys/bus/pci/devices/0000:43:00.0; $1" >program.sh
    echo '{devices: [1], benchmarks: [{benchmark: command, argv: [sh, program.sh], measure: {min_samples: 1, max_time: 1ms}}]}' >job.yaml
    gpuvet run job.yaml
}

@test "an AMD card's sensors and record are read" {
    two_amd_cards hwmon/hwmon4/{name=amdgpu,freq1_input=1700000000,freq2_input=1600000000,temp1_input=50000,temp3_input=60000} \
        hwmon/hwmon4/{temp3_crit=94000,power1_input=250000000,power1_cap=300000000} serial_number=S1 vbios_version=113-D67 \
        'ras/umc_err_count=ue: 0\nce: 7' pcie_replay_count=3 ras/gpu_vram_bad_pages=
    driver amdgpu
    files sys/bus/pci/devices/0000:43:00.0 hwmon/hwmon4/temp2_input=71000 \
        'ras/gpu_vram_bad_pages=0x00000001 : 0x00001000 : R\n0x0000000F : 0x00001000 : P'
    copies 1.6s
    equal "$(metrics sm_clock_mhz memory_clock_mhz temperature_celsius memory_celsius power_watts ecc_corrected pcie_replays throttled_share)" "1700 1600 71 60 250 0 0 -"
    equal "$(sql "SELECT serial, vbios, power_limit_watts, memory_limit_celsius, ecc_mode, retired_pages, retirement FROM devices" | xargs)" \
        "S1|113-D67|300|94|on|0|ok S1|113-D67|300|94|on|2|pending"
    contains "$(alerts report health)" "fail retired_pages"
    lacks "$(gpuvet report health --all)" "no counter"
}

@test "errors that an AMD card counts during a case fail it, and so does its loss" {
    two_amd_cards 'ras/umc_err_count=ue: 1\nce: 7' 'ras/gfx_err_count=ue: 0\nce: 0' pcie_replay_count=3
    driver amdgpu
    during "sleep 0.5; printf 'ue: 3\\nce: 8\\n' >ras/umc_err_count; printf 'ue: 0\\nce: 4\\n' >ras/gfx_err_count; echo 4 >pcie_replay_count"
    equal "$(metrics ecc_uncorrected ecc_corrected pcie_replays)" "2 5 1"
    contains "$(alerts report health)" "fail ecc_errors"
    during "rm -f driver"
    contains "$(alerts report health)" "fail lost"
}

@test "an Intel card's sensors are read under either driver" {
    two_intel_cards hwmon/hwmon1/{name=i915_gt0,temp1_input=1000} hwmon/hwmon2/{name=i915,temp1_input=66000,power1_max=190000000} \
        drm/card1/{gt_act_freq_mhz=2400,gt/gt0/throttle_reason_pl1=1,gt/gt0/throttle_reason_thermal=0} drm/renderD128/dev=226:128 \
        hwmon/hwmon3/{name=xe,temp2_input=88000,temp3_input=70000,power1_max=0,power2_max=150000000} \
        tile0/gt0/freq0/{act_freq=1200,throttle/reason_pl1=0,throttle/reason_thermal=1}
    local state="SELECT DISTINCT json_extract(facts, '$.throttled_by'), power_limit_watts FROM results JOIN devices USING (device_key)"
    driver i915
    copies 0.6s
    equal "$(metrics sm_clock_mhz temperature_celsius memory_celsius ecc_corrected) $(sql "$state")" "2400 66 - - power cap|190"
    rm sys/bus/pci/devices/*/driver gpuvet.db
    driver xe
    copies 0.6s
    equal "$(metrics sm_clock_mhz temperature_celsius memory_celsius) $(sql "$state")" "1200 88 70 heat|150"
    contains "$(gpuvet report health --all)" "no counter for ECC errors and PCIe replays,"
}

@test "an Intel card's power is the slope of its energy counter" {
    two_intel_cards hwmon/hwmon3/{name=xe,energy2_input=1}
    driver xe
    # A counter of microjoules that rises by 100 W.
    # shellcheck disable=SC2016
    during 'cd hwmon/hwmon3; for step in $(seq 100); do echo "$(date +%s%N | cut -c3-16)00" >new; mv new energy2_input; sleep 0.02; done'
    equal "$(sql "SELECT value BETWEEN 70 AND 130 FROM metrics WHERE name = 'power_watts'")" 1
}
