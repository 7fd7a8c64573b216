# How fast are the matrix units, at each precision's best shape, in a burst and under sustained load?
#
#   gpuvet run jobs/gemm.yaml
#   gpuvet report gemm
#
# For a load that also heats the card, add: --set duration=1min
name: gemm
duration: 2s
benchmarks:
  # Bursts: after each pause, the card works for too short a time to reach its power limit.
  - benchmark: gemm
    precision: &narrow [tf32, bf16, fp16, fp8, int8]
    # A shape does best if K is long, and if its tiles of 256x128 give every multiprocessor the same work. The last
    # three shapes have 128, 108 and 132 tiles. Add one for your own card's number of multiprocessors.
    shape: &shapes [4096, 8192, 2048x2048x13312, 1536x2304x32768, 1536x2816x32768]
    <<: &burst {duration: none, pause: 50ms, measure: {max_time: 1s}}
  - {benchmark: gemm, precision: fp8, accumulation: fast, shape: *shapes, <<: *burst}
  # Some cards are 64 times slower in FP64, so these products are smaller.
  - {benchmark: gemm, precision: [fp64, fp32], shape: &smaller [4096, 1536x2304x16384, 1536x2816x16384], <<: *burst}
  # The same products under sustained load.
  - {benchmark: gemm, precision: *narrow, shape: *shapes}
  - {benchmark: gemm, precision: fp8, accumulation: fast, shape: *shapes}
  - {benchmark: gemm, precision: [fp64, fp32], shape: *smaller}
