# HPL (Linpack) across all nodes, checked by its own residual test.
# The script writes HPL's input file and starts the program: Debian's hpcc, which runs on the CPUs,
# or the path of your own xhpl. The matrix takes 8 × n² bytes in all; for the best rate, raise n
# until the matrix nearly fills the memory. hpcc gains from a rank for each core: ranks_per_node.
name: hpl
benchmarks:
  - benchmark: command
    scope: cluster
    argv: [sh, jobs/hpl.sh, $program, $n, $block]
    vars: {program: hpcc, n: 4000, block: 192}
    rate: '^W[RC]\w+(?:\s+\d+){4}\s+[\d.]+\s+(\S+)'
    unit: GFLOP/s
    expect: '^\|\|Ax-b\|\|.*=\s*\d\S* \.+ PASSED'
    reject: 'FAILED|\b[1-9]\d* tests (completed and failed|skipped)'
    measure: {min_samples: 1, timeout: 30min}
