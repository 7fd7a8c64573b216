# The cases of the reference results that ship with gpuvet. They take a minute or two.
#
# `predict`, `cost` and `report host` answer from those results when a database lacks the work. docs/reference.md says
# how a run of this job becomes the file of results.
name: reference
measure: {max_time: 40ms, min_samples: 8, target_ci: 1%}
benchmarks:
  - {benchmark: flops, precision: [fp32, fp64]}
  - {benchmark: stream, kernel: [copy, scale, add, triad, dot, read, write], size: 1GiB}
  - {benchmark: stream, size: [64KiB, 1MiB, 4MiB, 16MiB, 64MiB, 256MiB]}
  - {benchmark: launch, mode: [enqueue, roundtrip, graph], measure: {max_time: 100ms}}
  - {benchmark: mandelbrot, precision: [fp32, fp64, fp64_emulated], shape: 2048x2048, iterations: 1024}
  - {benchmark: transfer, direction: [h2d, d2h, both], memory: [pinned, pageable], size: [4KiB, 1MiB, 64MiB]}
  - {benchmark: transfer, direction: [h2d, d2h, both, d2d], size: 256MiB}
  - {benchmark: pipeline, measure: {max_time: 300ms}}

  # Each list of shapes has powers of two, then products of 2, 3, 5 and 7, then sizes with a prime factor from 11 to 127,
  # and then sizes with a larger one. The batches fill the card.
  - &fft
    benchmark: fft
    precision: [fp32, fp64]
    batch: 262144
    shape: [16, 64, 128, 27, 60, 100, 19, 61, 121, 131]
  - {<<: *fft, batch: 16384, shape: [256, 512, 1024, 2048, 360, 729, 1000, 1536, 361, 1023, 1111, 257, 509, 1009, 2039]}
  - {<<: *fft, batch: 2048, shape: [4096, 8192, 16384, 3000, 6561, 10000, 4095, 6859, 4099, 10007]}
  - {<<: *fft, batch: 128, shape: [32768, 65536, 262144, 44100, 100000, 130321, 65537, 100003]}
  - {<<: *fft, batch: 16, shape: [1048576, 1000000, 1048575, 1000003]}
  - {<<: *fft, batch: 1, shape: [256, 4096, 65536, 1048576, 4194304, 1000, 100000, 1000000, 1023, 1048575, 1009, 100003]}
  - {<<: *fft, batch: 4096, shape: [32x32, 64x64, 128x128, 48x48, 100x100, 61x61, 127x127]}
  - {<<: *fft, batch: 64, shape: [256x256, 512x512, 1024x1024, 384x384, 500x500, 729x729, 1000x1000, 361x361, 1023x1023,
                                  257x257, 509x509, 1009x1009]}
  - {<<: *fft, batch: 1, shape: [64x64, 128x128, 256x256, 512x512, 1024x1024, 2048x2048, 4096x4096, 512x2048,
                                 100x100, 384x384, 500x500, 768x768, 1000x1000, 1080x1920, 1536x1536, 3000x3000,
                                 127x127, 361x361, 1023x1023, 2002x2002, 257x257, 509x509, 1009x1009, 2039x2039]}
  - {<<: *fft, batch: 64, shape: [32x32x32, 64x64x64, 60x60x60, 61x61x61]}
  - {<<: *fft, batch: 1, shape: [16x16x16, 32x32x32, 64x64x64, 128x128x128, 256x256x256, 48x48x48, 100x100x100, 192x192x192,
                                 61x61x61, 143x143x143, 131x131x131]}
  - {<<: *fft, transform: r2c, batch: 1, shape: [256x256, 1024x1024, 2048x2048, 1000x1000, 1009x1009, 128x128x128]}
  - {<<: *fft, transform: r2c, batch: 16384, shape: [1024, 1000]}
  - {<<: *fft, placement: in, batch: [1, 64], shape: 1024x1024}

  - &step
    benchmark: fft_step
    precision: [fp32, fp64]
    shape: [64x64, 256x256, 512x512, 1024x1024, 2048x2048, 1000x1000, 1023x1023, 1009x1009, 128x128x128]
  - {<<: *step, data: roundtrip, shape: [64x64, 256x256, 1024x1024]}
  - {<<: *step, launch: graph, shape: [64x64, 256x256, 1024x1024]}

  # With the job host-sizing, these are the study of the host.
  - &slowed {benchmark: fft, shape: [512x512, 1024x1024], host_cores: 1, host_share: [100%, 50%, 25%], measure: {max_time: 150ms}}
  - {<<: *slowed, benchmark: fft_step, shape: [256x256, 1024x1024], data: [resident, roundtrip]}

  # Last, since these take a card to its power limit, which takes some time to act.
  - {benchmark: gemm, precision: [fp64, fp32, tf32, bf16, fp16, fp8, int8], shape: [256, 1024, 2048]}
  - {benchmark: gemm, precision: [fp64, fp32, tf32, bf16, fp16, fp8, int8], shape: [4096, 8192], duration: 500ms}
