# add_backend(NAME VKFFT_BACKEND libraries...): the folder NAME becomes gpuvet-worker-NAME.
function(add_backend name vkfft_backend)
    gpuvet_library(backend_${name} ${name} USES api ${ARGN})
    target_include_directories(backend_${name} PRIVATE ${PROJECT_SOURCE_DIR}/kernels)
    if(HAVE_VKFFT AND vkfft_backend)
        target_sources(backend_${name} PRIVATE vkfft/vkfft.c)
        target_compile_definitions(backend_${name} PRIVATE VKFFT_BACKEND=${vkfft_backend})
        target_include_directories(backend_${name} SYSTEM PRIVATE ${VKFFT_INCLUDE_DIR})
    endif()
    gpuvet_program(gpuvet-worker-${name} ${WORKER_DIR} worker backend_${name})
    install(TARGETS gpuvet-worker-${name} DESTINATION ${WORKER_DIR})
    add_dependencies(programs gpuvet-worker-${name})
endfunction()

# VkFFT's 30,000 lines write kernels as text. Optimising them takes minutes and gains nothing.
set_source_files_properties(vkfft/vkfft.c PROPERTIES COMPILE_OPTIONS "-O0;-fno-sanitize=all")

if(HAVE_OPENCL)
    add_backend(opencl 3 OpenCL::OpenCL)
    embed_files(backend_opencl kernel_sources ${KERNEL_FILES}
                ${PROJECT_SOURCE_DIR}/kernels/geometry.h ${PROJECT_SOURCE_DIR}/kernels/dialect.h)
endif()

if(HAVE_CUDA)
    if(HAVE_VKFFT AND TARGET CUDA::nvrtc)
        add_backend(cuda 1 CUDA::cudart_static CUDA::cufft CUDA::nvrtc CUDA::cuda_driver stdc++)
    else()
        add_backend(cuda OFF CUDA::cudart_static CUDA::cufft stdc++)
    endif()

    foreach(path IN LISTS KERNEL_FILES)
        string(APPEND KERNEL_INCLUDES "#include \"${path}\"\n")
        file(READ ${path} text)
        string(REGEX MATCHALL "\n(WIDE_)?KERNEL\\([a-z0-9_]+\\)" heads "\n${text}")
        string(REGEX REPLACE "(WIDE_)?KERNEL" "ROW" rows "${heads}")
        string(APPEND KERNEL_ROWS ${rows})
    endforeach()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${KERNEL_FILES})
    configure_file(cuda/kernels.cu.in kernels.cu @ONLY)
    target_sources(backend_cuda PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/kernels.cu)
    target_compile_options(backend_cuda PRIVATE
        "$<$<COMPILE_LANGUAGE:CUDA>:${CUDA_ARCHITECTURE_FLAGS};-Wno-deprecated-gpu-targets;--threads=0>")
endif()
