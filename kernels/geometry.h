// Defines the launch shapes and constants on which host code and kernels must agree.
#ifndef GPUVET_GEOMETRY_H
#define GPUVET_GEOMETRY_H

#define GROUP_SIZE 256       // work-items in a group
#define WIDE_GROUP_SIZE 1024 // only NVIDIA's cards are sure to take groups this large
#define ITEMS_IN_GROUP(is_wide) ((is_wide) ? WIDE_GROUP_SIZE : GROUP_SIZE)
#define PACK_BYTES 16 // the widest load that a work-item can make

// A prime, so that no mistake in an address's bits lands on an equal value.
#define PATTERN_PACKS 65521
#define PATTERN_REALS_PER_ITEM 32

// A smaller array could stay in the cache from one run to the next, so it gets no cache hints.
#define STREAM_LARGE_BYTES (256 << 20)
#define STREAM_SUM_PACKS_PER_ITEM(is_wide) ((is_wide) ? 4 : 8)
#define STREAM_WRITE_SCRAMBLE 2654435761U

#define FLOPS_PACKS_PER_ITEM 4

// The rows of A repeat with the first period, and the columns of B with the second. Being prime,
// neither lines up with a library's tiles.
#define GEMM_ROW_PERIOD 61
#define GEMM_COLUMN_PERIOD 67

#define TILE_SIDE 16 // a work-group transposes a square of so many elements each way

#define MEMTEST_PACKS_PER_ITEM 4
// What a pass of the memory test writes or expects.
#define MEMTEST_ZEROS 0
#define MEMTEST_ADDRESSES 1
#define MEMTEST_WALKING_BIT 2
#define MEMTEST_RANDOM 3
// A word holds its offset times the factor. The product of these two numbers is 1, modulo 2^64.
#define MEMTEST_ADDRESS_FACTOR 0x9e3779b97f4a7c15UL
#define MEMTEST_ADDRESS_RECIPROCAL 0xf1de83e19937733dUL
// The positions of the 32-bit counters that start the memory test's log of errors.
#define MEMTEST_CHECKED_GROUPS 0
#define MEMTEST_ERRORS_LOW 1
#define MEMTEST_ERRORS_HIGH 2
#define MEMTEST_BITS_LOW 3
#define MEMTEST_BITS_HIGH 4
#define MEMTEST_LOGGED 5
#define MEMTEST_LOG_COUNTERS 6
#define MEMTEST_LOG_ENTRIES 4096

#define LAUNCH_MARK 0x600df00dU

// A tile of 61 by 67 pixels, at coordinates that every precision represents exactly.
#define MANDELBROT_TILE (61 * 67)
#define MANDELBROT_X(pixel) ((float)((pixel) % 61) / 128 - 0.5F)
#define MANDELBROT_Y(pixel) ((float)((pixel) % 67 + 1) * 3 / 512)

#endif
