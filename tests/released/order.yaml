# Every clause that an order can have.
name: three nodes
nodes: "node[001-003]"
host_cores: 16
host_memory: 1GiB
gpu: H100 SXM
gpus: 3
gpu_memory: 64GiB
link_generation: 4
link_width: 16
nvlinks: 18
ecc: on
power_limit: 700W
rates:
  - {benchmark: stream, kernel: triad, size: 1GiB, backend: cuda, concurrency: alone, at_least: 40%}
  - {benchmark: transfer, direction: h2d, size: 64MiB, at_least: 20 GB/s}
max_spread: 10%
max_errors: 0
max_remapped_rows: 0
