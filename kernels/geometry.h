// Launch shapes and constants, on which host code and kernel text must agree.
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

#define LAUNCH_MARK 0x600df00dU

#endif
