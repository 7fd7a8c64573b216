-- All the rules on a fleet's machines. check, fleet and health share them, so that none passes what another fails.
-- The report first makes the table `tolerance` (slowness, peers, fading, max_age), where NULL stands for the default.
UPDATE tolerance SET slowness = coalesce(slowness, 0.03), peers = max(coalesce(peers, 4), 3), fading = coalesce(fading, 0.1);

.read '|gpuvet generate rules/tables'
.read '|gpuvet generate rules/inventory'
.read '|gpuvet generate rules/measurements'
.read '|gpuvet generate rules/failures'
.read '|gpuvet generate rules/sensors'
.read '|gpuvet generate rules/limits'
.read '|gpuvet generate rules/peers'
.read '|gpuvet generate rules/coverage'
