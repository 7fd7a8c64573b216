# The cases that other tools measure too, under both APIs. docs/performance.md compares them.
name: peaks
backend: [cuda, opencl]
benchmarks:
  - benchmark: flops
    precision: [fp32, fp64]
  - benchmark: stream
    kernel: [copy, triad]
    size: 1GiB
  - benchmark: transfer
    direction: [h2d, d2h]
    size: 256MiB
  - benchmark: fft
    backend: cuda
    shape: 1024x1024
    precision: fp64
    batch: [1, 64]
