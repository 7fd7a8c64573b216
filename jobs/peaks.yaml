# The cases that other tools measure too. docs/performance.md compares them.
name: peaks
backend: [cuda, opencl]
measure: {max_time: 300ms}
benchmarks:
  - {benchmark: flops, precision: [fp32, fp64]}
  - {benchmark: stream, kernel: [copy, scale, add, triad, dot], size: 1GiB}
  - {benchmark: stream, kernel: [read, write], size: 4GiB}
  - {benchmark: transfer, direction: [h2d, d2h, both], size: 256MiB}
  - {benchmark: launch, mode: [roundtrip, enqueue]}
  - {benchmark: pipeline, backend: cuda, streams: 3, size: 64MiB, host_work: 0, intensity: 0}
  - {benchmark: mandelbrot, precision: [fp32, fp64, fp64_emulated], shape: 2048x2048, iterations: 1024}
  - {benchmark: fft, backend: cuda, shape: 1024x1024, precision: fp64, batch: [1, 64]}
  - {benchmark: fft_step, backend: cuda, shape: [256x256, 1024x1024], launch: graph}
  - {benchmark: gemm, backend: cuda, shape: 8192x8192x8192, precision: [fp64, bf16], duration: 1s}
