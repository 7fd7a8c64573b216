// Defines what a .kernel file may use. CUDA and OpenCL compile the same text, after geometry.h and
// this file, once for each precision: REAL_BITS is 32 or 64.
//
//   real, u32, u64     scalars
//   pack               LANES reals, with + and *, fma(), splat() and lane_sum()
//   pair               two reals, x and y
//   word_pair          two u64, x and y, which fill a pack
//   KERNEL(name)       starts a kernel, at the start of a line
//   WIDE_KERNEL(name)  starts one whose work-groups have WIDE_GROUP_SIZE items
//   HELPER             starts a function that kernels call
//   GLOBAL, SHARED     memory of the device, and of a work-group; SHARED_POINTER points to it

#define LANES (PACK_BYTES * 8 / REAL_BITS)
#define UNROLL _Pragma("unroll")
#define UNROLL_BY_FOUR _Pragma("unroll 4")

#ifdef __CUDACC__

#define KERNEL(name) static __global__ void __launch_bounds__(GROUP_SIZE) name
#define WIDE_KERNEL(name) static __global__ void __launch_bounds__(WIDE_GROUP_SIZE) name
#define HELPER static __device__ __forceinline__
#define GLOBAL
#define SHARED __shared__
#define SHARED_POINTER
#define group_index() ((u64)blockIdx.x)
#define group_count() ((u64)gridDim.x)
#define local_index() (threadIdx.x)
#define group_barrier() __syncthreads()
#define add_atomically(counter, value) atomicAdd(counter, value)
#define or_atomically(bits, value) atomicOr(bits, value)

typedef unsigned int u32;
typedef unsigned long long u64;
typedef ulonglong2 word_pair;
#if REAL_BITS == 64
typedef double real;
typedef double2 pair;
#else
typedef float real;
typedef float2 pair;
#endif

struct alignas(PACK_BYTES) pack {
    real lane[LANES];
};

#define LANEWISE(expression)                                                                       \
    pack result;                                                                                   \
    for (int i = 0; i < LANES; i++)                                                                \
        result.lane[i] = (expression);                                                             \
    return result

HELPER pack splat(real value) {
    LANEWISE(value);
}

HELPER pack operator+(pack a, pack b) {
    LANEWISE(a.lane[i] + b.lane[i]);
}

HELPER pack operator*(pack a, pack b) {
    LANEWISE(a.lane[i] * b.lane[i]);
}

HELPER pack operator*(real a, pack b) {
    LANEWISE(a * b.lane[i]);
}

using ::fma;

HELPER pack fma(pack a, pack b, pack c) {
    LANEWISE(::fma(a.lane[i], b.lane[i], c.lane[i]));
}

HELPER real lane_sum(pack a) {
    real sum = a.lane[0];
    for (int i = 1; i < LANES; i++)
        sum += a.lane[i];
    return sum;
}

HELPER pack lane_numbers() {
    LANEWISE((real)i);
}

#else

#define KERNEL(name) __kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void name
#define WIDE_KERNEL(name) __kernel void name
#define HELPER static inline
#define GLOBAL __global
#define SHARED __local
#define SHARED_POINTER __local
#define group_index() ((u64)get_group_id(0))
#define group_count() ((u64)get_num_groups(0))
#define local_index() ((u32)get_local_id(0))
#define group_barrier() barrier(CLK_LOCAL_MEM_FENCE)
#define add_atomically(counter, value) atomic_add(counter, value)
#define or_atomically(bits, value) atomic_or(bits, value)
#define splat(value) ((pack)((real)(value)))

typedef uint u32;
typedef ulong u64;
typedef ulong2 word_pair;
#if REAL_BITS == 64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
typedef double2 pair;
typedef double2 pack;
#define lane_sum(a) ((a).x + (a).y)
#define lane_numbers() ((pack)(0.0, 1.0))
#else
typedef float real;
typedef float2 pair;
typedef float4 pack;
#define lane_sum(a) ((a).x + (a).y + (a).z + (a).w)
#define lane_numbers() ((pack)(0.0f, 1.0f, 2.0f, 3.0f))
#endif

#endif

// Tells Hopper's cache to evict the line after all others. Other cards get a plain load.
#if __CUDA_ARCH__ == 900 || NVIDIA_ARCHITECTURE == 900
HELPER pack load_evicting_last(GLOBAL const pack *address) {
    union {
        pack whole;
        u64 words[2];
    } loaded;
    asm("{ .reg .b64 policy; createpolicy.fractional.L2::evict_last.b64 policy, 1.0;"
        "  ld.global.L2::cache_hint.v2.u64 {%0, %1}, [%2], policy; }"
        : "=l"(loaded.words[0]), "=l"(loaded.words[1])
        : "l"(address));
    return loaded.whole;
}
#else
#define load_evicting_last(address) (*(address))
#endif

#define global_index() (group_index() * GROUP_SIZE + local_index())
#define count_one(counter) add_atomically(counter, 1U)

// Returns the sum of `value` over a work-group of `items` to its first item. `scratch` has one
// element for each item.
HELPER real group_sum(SHARED_POINTER real *scratch, u32 items, real value) {
    const u32 item = local_index();
    scratch[item] = value;
    for (u32 reach = items / 2; reach > 0; reach /= 2) {
        group_barrier();
        if (item < reach)
            scratch[item] += scratch[item + reach];
    }
    return scratch[item];
}
