# Is every link between the cards and the nodes as fast as the others? One Slurm job across the nodes:
#
#   gpuvet submit fabric --set slurm.nodes=16 --set slurm.partition=NAME --wait
#   gpuvet report fabric
#
# N nodes take N - 1 rounds. To screen hundreds of nodes quickly, add --set benchmarks.exchange.rounds=5.
name: fabric
slurm: {nodes: 2}
# With three repeats, one disturbed measurement does not make a link slow.
repeats: 3
measure: {max_time: 0.25s, min_samples: 10}
benchmarks:
  # Within each node, each card copies to each other card. A node with one card skips this case.
  - {benchmark: peer, size: 256MiB}
  # Bandwidth between all pairs of nodes, one rail at a time. Leaving out the copies to and from the cards shows a slow link in full.
  - {benchmark: exchange, pattern: all_pairs, path: host, size: 16MiB}
  # The whole way from card to card, through NCCL where it is installed, and the latency of a small message.
  # A few partners show a bad card, node or rail.
  - {benchmark: exchange, pattern: all_pairs, rounds: 5, library: auto, size: 16MiB}
  - {benchmark: exchange, pattern: all_pairs, rounds: 5, path: host, size: 8}
  # Bus bandwidth against size, within each node and over all the cards: through NCCL where it is installed, or else through MPI.
  - {benchmark: collective, operation: all_reduce, size: {from: 4KiB, to: 256MiB, factor: 16}, concurrency: [node, cluster]}
  - {benchmark: collective, operation: all_to_all, size: 256MiB, concurrency: [node, cluster]}
