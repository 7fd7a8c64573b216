# An example order, for `gpuvet check`: what a delivery must have. Every clause is optional.
#
#   gpuvet submit acceptance
#   gpuvet check order.yaml
name: four H100 nodes
nodes: 4                # or their names: "gpu[01-04]"
# cpu: EPYC 9354        # a part of the CPU's name
host_cores: 64
host_memory: 512GiB
gpu: H100 SXM
gpus: 4                 # in each node
gpu_memory: 80GiB
# driver: [550.90, 560] # one version, or a list of those that you accept
# vbios: 96.00.74.00.01
link_generation: 5
link_width: 16
nvlinks: 18
# nics: 4               # active network ports in each node, without those for management
# nic_rate: 400Gb/s
ecc: on
mig: off
power_limit: 700W
# A minimum rate applies to every case that matches, so give every parameter that sets your case apart.
rates:
  - {benchmark: stream, kernel: triad, size: 1GiB, at_least: 85%}    # of the data sheet's
  - {benchmark: flops, precision: fp64, intensity: max, at_least: 31 TFLOP/s}
  - {benchmark: transfer, direction: h2d, memory: pinned, size: 256MiB, at_least: 40 GB/s}
max_spread: 10%
max_errors: 0
max_remapped_rows: 0
max_temperature: 85C
max_age: 30d            # older results prove nothing
# burn_in: 2h           # time under checked load, which needs a longer job than acceptance
