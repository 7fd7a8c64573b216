#!/usr/bin/env bats
# Answers without a database, from the reference results.
load common

# predicted JQ_FILTER OPTION...
predicted() {
    gpuvet predict --format json "${@:2}" 2>stderr | jq -c "$1"
}

# shipped GPU BENCHMARK PARAMS: the rate in the file.
shipped() {
    grep "^$1,$2,$3,,," "$ROOT/schema/reference/results.csv" | cut -d, -f6
}

@test "two cards that were never measured are compared in one command, which says what it rests on" {
    question=(--from 'GTX 980 Ti' --to 'RTX 2080 Ti' GV100 --work 'fft shape=1024x1024 precision=fp64')
    # Arithmetic limits both GeForce cards, whose FP64 peaks differ by 2.2. The GV100's is 39 times, and its bandwidth 2.6 times.
    equal "$(predicted 'map([.bound, .source, .flags])' "${question[@]}")" \
        '[["arithmetic","GeForce GTX 980 Ti",["reference"]],["memory","GeForce GTX 980 Ti",["reference"]]]'
    equal "$(predicted '[(.[0].speedup * 10 | round), .[1].speedup > 4 and .[1].speedup < 12]' "${question[@]}")" '[22,true]'
    fits_screen "$(gpuvet predict "${question[@]}")"
    contains "$(brief predict "${question[@]}")" "Estimated from gpuvet's reference results of H100 SXM and H200 SXM"
    contains "$(brief predict "${question[@]}")" "The speed of GeForce GTX 980 Ti is an estimate too"
    [[ ! -e gpuvet.db ]]
}

@test "doubts about the --from card's own estimate are named, and --memory counts for built-in work too" {
    contains "$(brief predict --from MI300X --to 'H100 SXM' --work fft)" "so the range for Instinct MI300X is a guess"
    contains "$(brief predict --from K40 --to 'H100 SXM' --work fft)" "The estimate for Tesla K40 crosses six or more years"
    equal "$(predicted 'map(.flags | index("does_not_fit") != null)' --to L4 'H100 SXM' H200 --work fft --memory 100GiB)" '[true,true,false]'
    says 2 "with --precision fp32 matches no result" gpuvet predict --to L4 --work transfer --precision fp32
    lacks "$(brief predict --to L4 --work 'fft shape=1009x1009')" Laptop
    contains "$(brief predict --to L4 --work 'gemm shape=8192 precision=bf16')" "8192³ BF16 matrix product"
    contains "$(brief predict --to L40S --work 'gemm shape=6000 precision=fp8')" "6000³ FP8 matrix product"
    contains "$(brief predict --to L40S A100-SXM4-80GB --work 'gemm precision=fp8')" "the card has no such arithmetic"
}

@test "between two cards that were never measured, work that is all launches is not known to a percent" {
    for shape in 16 64x64; do
        equal "$(predicted '.[0] | .speedup_low < 0.9 and .speedup_high > 1.1' --from T4 --to 'RTX 5090' --work "fft shape=$shape")" true
    done
    equal "$(predicted '.[0] | .speedup_high / .speedup_low > 1.2' --from L4 --to L40S --work 'fft shape=16')" true
}

@test "a measured case is the file's, and a size between them minds its prime factors" {
    equal "$(predicted 'map(.rate | round)' --to H200 --work 'fft shape=1024x1024' --precision fp32)" "[$(shipped 'H200 SXM' fft 'precision=fp32 shape=1024x1024')]"
    equal "$(predicted 'map(.flags)' --to H200 --work 'gemm shape=4096')" '[["reference"]]'
    equal "$(predicted '[.[1].seconds / .[0].seconds > 2, .[].flags]' --to H200 --work 'fft shape=1500x1500' --work 'fft shape=1499x1499')" \
        '[true,["reference","interpolated"],["reference","interpolated"]]'
    step=$(predicted '.[0].seconds' --to H200 --work 'fft_step shape=1499x1499')
    equal "$(predicted "$step / .[0].seconds | . > 1.8 and . < 3" --to H200 --work 'fft shape=1499x1499')" true
    equal "$(predicted 'map(.flags | index("does_not_fit") != null)' --to 'RTX 5090' H200 --work 'fft shape=1024x1024x1024')" '[true,false]'
}

@test "FFTs of random sizes on a real H200 are within their intervals" {
    equal "$("$ROOT/tests/bench/interpolation.sh" | jq -c '[.sizes, .median_error <= 15, .held >= 72 and .held <= 90]')" '[98,true,true]'
}

@test "work that the reference results cannot stand for is refused" {
    for work in 'fft library=vkfft' 'transfer memory=mapped' 'stream size=50%' 'command mine' peer collective; do
        says 2 "matches no result" gpuvet predict --to L4 --work "$work"
    done
    says 2 "an extent is at least 2" gpuvet predict --to L4 --work 'fft shape=1x64'
}

@test "the database's own results come first" {
    printf '%s\n' gpu,benchmark,shape,value,unit L4,fft,512x512,1,ms >figures.csv
    gpuvet import figures.csv
    equal "$(predicted 'map([.params.shape, .source, (.basis | split(" ")[0])])' --to A30 --work 'fft shape=512x512' --work 'fft shape=256x256')" \
        '[["512x512","L4","imported"],["256x256","L4","reference"]]'
    contains "$(predicted '.[0].basis' --from T4 --to A30 --work 'fft shape=512x512')" "imported from csv for L4"
}

@test "the job measures every workload of the file" {
    simulate '{"plants": [{"model": "H200 SXM"}]}'
    gpuvet run reference --set measure.max_time=1ms &>log
    gpuvet run host-sizing --set repeats=1 --set measure.max_time=1ms &>log
    sql "UPDATE result SET flags = '[]'"
    equal "$(gpuvet report "$ROOT/schema/reference/export.sql" --format csv | grep ^H200 | cut -d, -f2,3 | sort -u)" \
        "$(grep ^H200 "$ROOT/schema/reference/results.csv" | cut -d, -f2,3 | sort -u)"
}

@test "a CPU is sized for four K20s in one command" {
    question=(--work 'fft shape=1024x1024' --param gpu=K20m --param gpus=4 --param cores=6 --param lanes=40)
    fits_screen "$(gpuvet report host "${question[@]}")"
    text=$(brief report host "${question[@]}")
    contains "$text" "from gpuvet's reference results of H100 SXM"
    contains "$text" "Scaled to Tesla K20m, at a predicted"
    contains "$text" "so 4 GPUs need 4 cores. One socket is not enough for 4 GPUs, which need 64 PCIe lanes (it has 40). With 8 lanes for each GPU"
    contains "$(brief report host "${question[@]}" --param gpu_lanes=8)" "One socket is enough for 4 GPUs"
    lacks "$(brief report host "${question[@]/fft/fft_step data=roundtrip}")" "With 8 lanes"
    says 2 "does not name one GPU" gpuvet report host --param 'gpu=RTX 9999'
    contains "$(brief report host --work fft --param 'gpu=8800 GTX')" "no such arithmetic"
    [[ ! -e gpuvet.db ]]
}

@test "a slower card needs less of the host, and a faster one more" {
    share() {
        rows host needs '.[0].lowest_share' --work "fft shape=$1" "${@:2}"
    }
    equal "$(share 512x512) $(share 512x512 --param gpu=K20m)" "0.75 0.25"
    equal "$(share 1024x1024 --param 'gpu=RTX 4090') $(share 1024x1024 --param gpu=B200)" "0.25 0.5"
    # The database's own study is scaled too: an older link feeds a pipeline less.
    recorded_h200
    cores='.[] | select(.benchmark == "pipeline") | [.device, .fewest_cores]'
    equal "$(rows host needs "$cores") $(rows host needs "$cores" --param gpu=K20m)" '["NVIDIA H200",8] ["Tesla K20m",1]'
}
