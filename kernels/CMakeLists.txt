gpuvet_library(kernels . USES api)
file(GLOB benchmark_sources CONFIGURE_DEPENDS */*.c)
target_sources(kernels PRIVATE ${benchmark_sources})
target_include_directories(kernels PUBLIC .)

file(GLOB KERNEL_FILES CONFIGURE_DEPENDS */*.kernel)
set(KERNEL_FILES ${KERNEL_FILES} PARENT_SCOPE)
