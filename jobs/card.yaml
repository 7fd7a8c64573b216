# A card's whole profile, in seconds: arithmetic, memory, the link, launches, FFTs and matrix products.
#
#   gpuvet run jobs/card.yaml
#   gpuvet report roofline
name: card
measure: {max_time: 100ms}
benchmarks:
  # A case warms up for a quarter of its max_time. These come first, and must raise the clocks of an idle card.
  - {benchmark: flops, precision: [fp32, fp64], measure: {max_time: 200ms}}
  - {benchmark: launch, mode: [enqueue, roundtrip]}
  - {benchmark: transfer, direction: [h2d, d2h, both], size: 64MiB, measure: {max_time: 200ms}}
  - {benchmark: stream, kernel: [copy, scale, add, triad, dot], size: 1GiB, measure: &steady {max_time: 60ms, min_samples: 15}}
  - {benchmark: stream, kernel: [read, write], size: 2GiB, measure: *steady}
  - {benchmark: fft, shape: 64x64}
  - {benchmark: fft, shape: 1024x1024, batch: 32, precision: [fp32, fp64], measure: *steady}
  - {benchmark: fft_step, shape: 1024x1024, data: [resident, roundtrip], measure: {max_time: 120ms}}
  # Last, since these take a card to its power limit. The limit acts after about 50 ms, so the warm-up must last as long.
  - {benchmark: gemm, precision: [fp64, fp32, tf32, bf16, fp8], shape: 4096x4096x4096, measure: {max_time: 200ms}}
