-- All the rules on a fleet's machines. check, fleet and health share them, so that none passes what another fails.

.read '|gpuvet generate rules/tolerance'
.read '|gpuvet generate rules/tables'
.read '|gpuvet generate rules/inventory'
.read '|gpuvet generate rules/measurements'
.read '|gpuvet generate rules/failures'
.read '|gpuvet generate rules/sensors'
.read '|gpuvet generate rules/limits'
.read '|gpuvet generate rules/peers'
.read '|gpuvet generate rules/pairs'
.read '|gpuvet generate rules/collectives'
.read '|gpuvet generate rules/coverage'
.read '|gpuvet generate rules/network'
