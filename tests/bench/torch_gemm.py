"""The baseline for `gemm`: PyTorch's products, on matrices of the same layout and distribution.

    python3 torch_gemm.py burst|sustained PRECISION:MxNxK...

prints each product's GFLOP/s, timed as in the job `gemm`. PRECISION may also be fp8_fast.
"""
import statistics
import sys
import time

import torch

TYPES = {"fp64": torch.float64, "fp32": torch.float32, "tf32": torch.float32, "bf16": torch.bfloat16,
         "fp16": torch.float16, "fp8": torch.float8_e4m3fn, "fp8_fast": torch.float8_e4m3fn, "int8": torch.int8}


def matrix(rows, k, precision):
    values = torch.rand(rows, k, device="cuda", dtype=torch.float64) * 2 - 1
    return ((values * 128).floor() if precision == "int8" else values).to(TYPES[precision])


def product(precision, m, n, k):
    # PyTorch's result is row-major, so its first factor is gpuvet's second.
    a, b = matrix(n, k, precision), matrix(m, k, precision).t()
    torch.backends.cuda.matmul.allow_tf32 = precision == "tf32"
    one = torch.ones((), device="cuda")
    if precision.startswith("fp8"):
        return lambda: torch._scaled_mm(a, b, one, one, out_dtype=torch.bfloat16, use_fast_accum=precision == "fp8_fast")
    return lambda: torch._int_mm(a, b) if precision == "int8" else a @ b


def sample(multiply, count):
    start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    multiply()
    start.record()
    for _ in range(count):
        multiply()
    end.record()
    end.synchronize()
    return start.elapsed_time(end) / 1e3 / count


def seconds(multiply, is_burst):
    count = int(2.5e-3 / sample(multiply, 1)) + 1
    samples, end = [], time.monotonic() + 0.6
    while len(samples) < 10 or time.monotonic() < end:
        time.sleep(0.05 if is_burst else 0)
        samples.append(sample(multiply, count))
    return statistics.median(samples)


for case in sys.argv[2:]:
    name, shape = case.split(":")
    extents = [int(extent) for extent in shape.split("x")]
    flops = 2 * extents[0] * extents[1] * extents[2]
    print(case, round(flops / 1e9 / seconds(product(name, *extents), sys.argv[1] == "burst")), flush=True)
