# A card's whole profile, in seconds: arithmetic, memory, the link, launches, FFTs and matrix products.
#
#   gpuvet run jobs/card.yaml
#   gpuvet report roofline
name: card
measure: {max_time: 200ms}
benchmarks:
  - {benchmark: flops, precision: [fp32, fp64]}
  - {benchmark: launch, mode: [enqueue, roundtrip], measure: {max_time: 100ms}}
  - {benchmark: transfer, direction: [h2d, d2h, both], size: 64MiB}
  - {benchmark: stream, kernel: [copy, scale, add, triad, dot], size: 1GiB}
  - {benchmark: stream, kernel: [read, write], size: 2GiB}
  - {benchmark: fft, shape: 64x64, measure: {max_time: 100ms}}
  - {benchmark: fft, shape: 1024x1024, batch: 32, precision: [fp32, fp64]}
  - {benchmark: fft_step, shape: 1024x1024, data: [resident, roundtrip]}
  # Last, since these take a card to its power limit.
  - {benchmark: gemm, precision: [fp64, fp32, tf32, bf16], shape: 4096x4096x4096}
