#!/usr/bin/env bats
# The report api, on a real H200's results and against differences planted in a simulated card.
load common

# measure JOB PLANTS [OPTION...]: the card is there under both back ends.
measure() {
    simulate_both_backends "{\"noise\": ${NOISE:-0.003}, \"devices\": ${DEVICES:-1}, \"plants\": [$2]}"
    gpuvet run "$1" "${@:3}" &>log
}

@test "on the H200, the answer's figures are those of the ratios" {
    recorded_h200
    fits_screen "$(gpuvet report api)"
    # shellcheck disable=SC2016
    contains "$(brief report api)" "$(rows api ratios 'def count($word): map(select(.opencl_is == $word)) | length;
        "as fast as CUDA in \(count("no clear difference")) of \(length) cases, and slower in \(count("slower")); \(count("too noisy to tell")) are too noisy"' | jq -r .)"
    contains "$(brief report api)" "with VkFFT, batch of 16: $(rows api ratios '.[] | select(.opencl_is == "slower") | .opencl_over_cuda * 1000 | round / 10')% of CUDA's rate."
    contains "$(gpuvet report api --format svg)" "64 MiB pageable upload"
}

@test "as fast needs the whole interval within the tolerance" {
    recorded_h200
    # The pinned upload's ratio is 1.015, and its interval reaches 1.058.
    upload='.[] | select(.params.direction == "h2d" and .params.memory == "pinned") | .opencl_is'
    equal "$(rows api ratios "$upload" --param tolerance=5%)" '"too noisy to tell"'
    equal "$(rows api ratios "$upload" --param tolerance=6%)" '"no clear difference"'
    equal "$(rows api ratios 'map(select(.opencl_is == "no clear difference") | .ratio_low >= 0.8 and .ratio_high <= 1.2) | unique' --param tolerance=20%)" '[true]'
}

@test "api names the work in which the APIs differ, and no other" {
    measure cuda-vs-opencl ''
    contains "$(brief report api)" "OpenCL is as fast as CUDA in all 17 cases."
    exits 1 measure cuda-vs-opencl '{"backend": "opencl", "work": "emulated", "speed": 0.8}, {"backend": "opencl", "work": "dot", "fault": "wrong"}'
    equal "$(rows api ratios 'map(select(.opencl_is != "no clear difference") | [.params.precision, .opencl_is, (.opencl_over_cuda * 20 | round), .ratio_low < 0.81, .ratio_high > 0.79])')" \
        '[["fp64_emulated","slower",16,true,true]]'
    [[ $(brief report api) =~ 3\ results\ of\ stream\ .*failed ]]
}

@test "api does not take noise for equality" {
    NOISE=0.25 measure quick '{"backend": "opencl", "speed": 0.8}' --set 'backend=[cuda, opencl]' --set repeats=5 --set measure.max_time=1ms
    equal "$(rows api ratios 'map(select(.opencl_is == "no clear difference")) | length')" 0
    contains "$(gpuvet report api --section verdict)" "too noisy to tell"
}

@test "api never takes two libraries for two APIs" {
    measure quick '{"backend": "opencl", "benchmark": "fft", "speed": 0.5}' --set 'backend=[cuda, opencl]'
    equal "$(rows api ratios 'map(.benchmark) | unique')" '["flops","stream","transfer"]'
    equal "$(rows api different_libraries 'map([.cuda_library, .opencl_library])')" '[["cufft","vkfft"]]'
    contains "$(brief report api)" "as fast as CUDA in all 6 cases"
    contains "$(brief report api)" "That compares libraries, not APIs"
}

@test "imported pairs are shown, and not judged" {
    cp "$ROOT/tests/fuzz/inputs/import/babelstream.txt" cuda.txt
    sed 's/CUDA/OpenCL/; s/270000.000/243000.000/' cuda.txt >opencl.txt
    printf '%s\n' gpu,benchmark,value,unit,backend 'T4,flops,8000,GFLOP/s,CUDA' 'L4,flops,9000,GFLOP/s,OpenCL' \
        'T4,fft,100,GFLOP/s,CUDA' 'T4,fft,50,GFLOP/s,OpenCL' >figures.csv
    gpuvet import cuda.txt
    contains "$(brief report api)" "Not measured: gpuvet itself has not compared the two APIs on any card. Next: To measure it: gpuvet run cuda-vs-opencl"
    gpuvet import opencl.txt figures.csv
    fits_screen "$(gpuvet report api)"
    contains "$(brief report api)" "In 5 imported pairs of figures, OpenCL reaches 90% to 100% of CUDA's rate."
    equal "$(rows api ratios 'map([.benchmark, .opencl_is]) | unique')" '[["stream","not judged (imported)"]]'
    equal "$(rows api different_libraries 'map(.benchmark)')" '["fft"]'
    measure cuda-vs-opencl ''
    contains "$(brief report api)" "OpenCL is as fast as CUDA in all 17 cases. In 5 imported pairs"
}

@test "like cards fold into one answer, which names the odd card's node, and each model gets a sentence" {
    DEVICES=4 GPUVET_HOST=n1 measure cuda-vs-opencl '{"device": 1, "backend": "opencl", "benchmark": "flops", "speed": 0.5}, {"device": 3, "model": "Other"},
                                                     {"device": 3, "backend": "opencl", "work": "dot", "speed": 1.2}'
    fits_screen "$(gpuvet report api)"
    contains "$(brief report api)" "On the Other, OpenCL is as fast as CUDA in 16 of 17 cases, faster in 1. On the Simulated GPU, OpenCL is as fast as CUDA in all 17 cases."
    contains "$(brief report api)" "OpenCL is slower in further cases on 1 card, in n1."
}

@test "a fleet's answer fits the screen" {
    "$PREFIX/tests/make_fleet" --cards 32 --job cuda-vs-opencl gpuvet.db
    fits_screen "$(gpuvet report api)"
    contains "$(brief report api)" "32 × NVIDIA H100 80GB HBM3 in 4 nodes"
}
