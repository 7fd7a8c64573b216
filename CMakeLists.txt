cmake_minimum_required(VERSION 3.20)
project(gpuvet VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "A batch benchmark harness for GPU machines")

set(GPUVET_CUDA AUTO CACHE STRING "Build the CUDA back end: AUTO, ON or OFF")
set(GPUVET_OPENCL AUTO CACHE STRING "Build the OpenCL back end: AUTO, ON or OFF")
set(GPUVET_VKFFT AUTO CACHE STRING "Build VkFFT into the back ends: AUTO, ON or OFF")
set(GPUVET_TESTS AUTO CACHE STRING "Build the tests, which need cmocka: AUTO, ON or OFF")
option(GPUVET_WERROR "Treat the compiler's warnings as errors" OFF)
option(GPUVET_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# An install finds the site's MPI and CUDA without their modules loaded.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# Where things are below the prefix. The build tree has the same layout, and runs as it is.
set(WORKER_DIR libexec/gpuvet)
set(DATA_DIR share/gpuvet)
set(JOB_SCHEMA ${DATA_DIR}/job.schema.json)

include(harness/cmake/dependencies.cmake)
include(harness/cmake/targets.cmake)

add_subdirectory(kernels)
add_subdirectory(harness)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${DATA_DIR})
foreach(folder scripts/rules scripts/commands scripts/charts schema/reference jobs slurm)
    get_filename_component(name ${folder} NAME)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${DATA_DIR}/${name} SYMBOLIC)
    install(DIRECTORY ${folder} DESTINATION ${DATA_DIR} USE_SOURCE_PERMISSIONS PATTERN ".*" EXCLUDE PATTERN __pycache__ EXCLUDE)
endforeach()
install(FILES README.md DESTINATION share/doc/gpuvet)
install(DIRECTORY docs DESTINATION share/doc/gpuvet)

set(module share/modulefiles/gpuvet/${PROJECT_VERSION})
configure_file(harness/cmake/modulefile.in ${module} @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/${module} DESTINATION share/modulefiles/gpuvet)

include(harness/cmake/packages.cmake)

if(HAVE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
