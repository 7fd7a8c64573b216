# Are two servers of two GPUs faster than one of four? One Slurm job for each layout, on 1, 2 and 4 nodes:
#
#   gpuvet submit jobs/scaling.yaml --set slurm.partition=NAME --wait
#   gpuvet report scaling
name: scaling
slurm:
  layout: [1x4, 2x2, 4x1, 2x4, 4x4]
  # One rank for each GPU, since a rank carries its GPU's messages.
  ntasks_per_node: 4
repeats: 3
measure: {max_time: 500ms}
concurrency: [alone, cluster]
benchmarks:
  - {benchmark: transfer, direction: [h2d, d2h], size: 64MiB}
  - {benchmark: pipeline, host_work: 1}
  - {benchmark: fft, shape: 1024x1024, batch: 8}
  - {benchmark: exchange, pattern: ring, path: [device, host], concurrency: cluster}
