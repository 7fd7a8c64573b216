// Defines the launch shapes and constants on which host code and kernels must agree.
#ifndef GPUVET_GEOMETRY_H
#define GPUVET_GEOMETRY_H

#define GROUP_SIZE 256 // work-items in a group
#define PACK_BYTES 16  // the widest load that a work-item can make

// A prime, so that no mistake in an address's bits lands on an equal value.
#define PATTERN_PACKS 65521
#define PATTERN_REALS_PER_ITEM 32

#define STREAM_SUM_PACKS_PER_ITEM 8
#define STREAM_WRITE_SCRAMBLE 2654435761U

#define FLOPS_PACKS_PER_ITEM 4

#define TILE_SIDE 16 // a work-group transposes a square of so many elements each way

#define LAUNCH_MARK 0x600df00dU

// A tile of 61 by 67 pixels, at coordinates that every precision represents exactly.
#define MANDELBROT_TILE (61 * 67)
#define MANDELBROT_X(pixel) ((float)((pixel) % 61) / 128 - 0.5F)
#define MANDELBROT_Y(pixel) ((float)((pixel) % 67 + 1) * 3 / 512)

#endif
