# Does one FFT get faster on several GPUs, and would NVLink help? With one rank for each GPU:
#
#   mpirun -n 4 gpuvet run fft-distributed
#   gpuvet report scaling
name: fft-distributed
repeats: 3
measure: {max_time: 500ms}
benchmarks:
  # auto is NCCL where that can be used. MPI goes through the host, as GPUs without a direct link do.
  - {benchmark: fft_distributed, shape: [256x256x256, 8192x8192], concurrency: [alone, 2, node], library: [auto, mpi]}
