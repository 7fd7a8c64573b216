benchmarks:
  - &first {benchmark: command, argv: [echo, &word "a longer text", *word, *word]}
  - {<<: *first, env: {*word : *word}}
