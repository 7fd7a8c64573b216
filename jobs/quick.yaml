# A first look at every device, in seconds: arithmetic, memory, the link, and an FFT.
name: quick
measure: {max_time: 500ms}
benchmarks:
  - benchmark: flops
    precision: [fp32, fp64]
  - benchmark: stream
    kernel: [copy, triad]
    size: 512MiB
  - benchmark: transfer
    direction: [h2d, d2h]
    size: 256MiB
  - benchmark: fft
    shape: 1024x1024
    precision: fp64
    batch: 16
