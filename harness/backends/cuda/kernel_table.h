// Declares the table of compiled kernels. The build generates its definition from kernels.cu.in.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const char *name;
    const void *functions[2]; // by Precision
} CudaKernel;

extern const CudaKernel cuda_kernels[]; // ended by one without a name
extern const int cuda_architectures[];  // such as 750 for sm_75, ascending

#ifdef __cplusplus
}
#endif
