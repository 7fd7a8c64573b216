# How much CPU does a GPU need? Typical work with fewer cores, and with a share of their time:
#
#   mpirun --bind-to none gpuvet run jobs/host-sizing.yaml
#   gpuvet report host --param gpus=4
#
# Add your own workloads here. `gpuvet report host --work WORK` then sizes the CPU for those alone.
name: host-sizing
repeats: 3
measure: {max_time: 60ms, min_samples: 6}
host_cores: [1, 2]
host_share: [100%, 75%, 50%, 25%]
benchmarks:
  - benchmark: launch
    mode: [enqueue, roundtrip]
    exclude: &fewer [{host_cores: 2, host_share: [75%, 25%]}]
  - benchmark: transfer
    memory: [pinned, pageable]
    size: 64MiB
    exclude: *fewer
  - {benchmark: fft, shape: 128x128, exclude: *fewer}
  - {benchmark: fft, shape: 1024x1024, batch: 8, exclude: *fewer}
  # The host makes one pass over each chunk, with all the cores that it has.
  - benchmark: pipeline
    host_work: 1
    measure: {max_time: 150ms}
    host_cores: [1, 2, 4, 8, 16]
    host_share: [100%, 75%]
