# Is OpenCL as fast as CUDA on this card? The same kernels under both:
#
#   gpuvet run jobs/cuda-vs-opencl.yaml
#   gpuvet report api
name: cuda-vs-opencl
backend: [cuda, opencl]
# Each repeat starts new workers, and rates vary more between processes than within one.
repeats: 3
measure: {max_time: 200ms}
benchmarks:
  - {benchmark: flops, precision: [fp32, fp64]}
  - {benchmark: mandelbrot, precision: [fp32, fp64, fp64_emulated], shape: 2048x2048, iterations: 1024}
  - {benchmark: stream, kernel: [copy, triad, dot], size: 512MiB}
  - {benchmark: transfer, direction: [h2d, d2h], memory: [pinned, pageable, mapped], size: 64MiB}
  - {benchmark: launch, mode: [enqueue, roundtrip]}
  # One library under both, or this would compare cuFFT with VkFFT.
  - {benchmark: fft, library: vkfft, shape: 1024x1024, batch: 16}
