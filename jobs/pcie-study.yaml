# How many GPUs can this server feed? Copies from each GPU alone, in pairs, and in growing groups:
#
#   mpirun --bind-to none gpuvet run jobs/pcie-study.yaml
#   gpuvet report pcie
#
# What a machine cannot do, such as a group of 8 with 4 GPUs, is skipped.
name: pcie-study
# Copies vary more from one repeat to the next than within one.
repeats: 3
measure: {max_time: 300ms, min_samples: 6}
benchmarks:
  - benchmark: transfer
    direction: [h2d, d2h, both]
    size: &size 64MiB
    concurrency: [alone, pairs, node]
  - benchmark: transfer
    direction: [h2d, d2h, both]
    size: *size
    concurrency: [3, 4, 6, 8]
    spread: [packed, apart]
  - {benchmark: transfer, direction: [h2d, d2h], size: *size, numa: far}
  - {benchmark: transfer, direction: [h2d, d2h], size: *size, memory: pageable}
  - {benchmark: transfer, direction: [h2d, d2h], size: *size, network: busy}
  - benchmark: transfer
    direction: [h2d, d2h]
    size: {from: 4KiB, to: 16MiB, factor: 4}
    measure: {max_time: 50ms}
  - {benchmark: flops, precision: [fp32, fp64]}
  - {benchmark: peer, size: *size, measure: {max_time: 50ms}}
