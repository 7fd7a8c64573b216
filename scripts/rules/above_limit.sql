-- The data sheets, and the rates that no card of the model can reach. A file can lack the flag above_limit, so the rates are held
-- against the limits again. The caller first makes the view `claim` (id, benchmark, arithmetic, kind, model, is_cached, gflops,
-- memory_gbs, peak_share), where `peak_share` is the rate over the peak that was stored with the result.

CREATE TEMP TABLE data_sheet AS
SELECT gpu, arithmetic, gflops, memory_gbs, pcie_generation, pcie_width, memory_gib, vendor = 'NVIDIA' AS is_nvidia, year FROM arithmetic_limits JOIN catalogue USING (gpu);
CREATE UNIQUE INDEX temp.data_sheet_by_model ON data_sheet (gpu, arithmetic);

-- Desktop cards boost to a quarter above their rated clock, and some of AMD's multiply FP32 matrices at twice their FP32 peak.
-- A GeForce card's FP8 peak is twice the catalogue's where the sums are narrower than FP32.
CREATE TEMP VIEW above_limit AS
SELECT id FROM claim LEFT JOIN data_sheet AS sheet ON (gpu, sheet.arithmetic) = (model, claim.arithmetic)
WHERE benchmark IN ('flops', 'gemm', 'stream', 'transfer') AND kind = 'gpu' AND NOT coalesce(is_cached, 0)
  AND (claim.gflops > iif(NOT is_nvidia AND benchmark = 'gemm' OR claim.arithmetic = 'matrix fp8' AND gpu GLOB 'GeForce*', 2.1, 1.4) * sheet.gflops OR benchmark = 'stream' AND claim.memory_gbs > 1.15 * sheet.memory_gbs
       OR peak_share > iif(benchmark = 'flops', 1.6, 1.1));
