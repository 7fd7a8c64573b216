"""Times ifft2(fft2(x) * k) on an N x N grid of complex128: pytorch_fft_step.py N"""

import sys
import time

import torch

SECONDS = 0.5
STEPS_BETWEEN_WAITS = 200


def step(grid: torch.Tensor, factors: torch.Tensor) -> torch.Tensor:
    return torch.fft.ifft2(torch.fft.fft2(grid) * factors)


def steps_a_second(grid: torch.Tensor, factors: torch.Tensor) -> float:
    steps, start = 0, time.perf_counter()
    while time.perf_counter() - start < SECONDS:
        for _ in range(STEPS_BETWEEN_WAITS):
            step(grid, factors)
        torch.cuda.synchronize()
        steps += STEPS_BETWEEN_WAITS
    return steps / (time.perf_counter() - start)


def main(size: int) -> None:
    grid = torch.randn(size, size, dtype=torch.complex128, device="cuda")
    # These factors move the grid by one column, which is easy to check.
    impulse = torch.zeros_like(grid)
    impulse[0, 1] = 1
    factors = torch.fft.fft2(impulse)
    if torch.allclose(step(grid, factors), grid.roll(1, dims=1), rtol=0, atol=1e-12):
        print("verified")
    print(f"{steps_a_second(grid, factors):.1f} steps/s")


if __name__ == "__main__":
    main(int(sys.argv[1]))
