# unit/    cmocka programs, one for each part
# cli/     bats files that use gpuvet as a user would, on PoCL, Open MPI and Slurm
# device/  scripts that check the benchmarks on a real device: on PoCL, and with the label gpu on
#          the GPUs. They need only bash, and install as the component `tests`.
# fuzz/    libFuzzer targets for the parsers, and inputs that they replay as tests
# property/ a seeded test of the verdicts, on imaginary fleets whose faults it knows
# bench/   yardsticks and benchmarks, which assert nothing about time

set(TEST_DIR ${WORKER_DIR}/tests)
set(test_environment
    GPUVET_PREFIX=${PROJECT_BINARY_DIR}
    LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/sanitizer/leaks.txt:print_suppressions=0
    ASAN_OPTIONS=verify_asan_link_order=0 # the tests preload libraries, such as eatmydata
    G_SLICE=always-malloc G_DEBUG=fatal-warnings)

# `scripts/test.sh --quick` leaves these out, and runs every other test. CTest starts them in this
# order, so the longest come first.
set(slow_tests
    cli.false_positives cli.slurm_resume cli.slurm cli.slurm_launch cli.slurm_healthcheck cli.healthcheck cli.launch cli.fabric_network cli.browser cli.fleet_large cli.resume
    cli.screen cli.conditions cli.report_host cli.reference cli.reports_server cli.install cli.tender wrong_answers cli.docs cli.locks cli.oclgrind
    cli.collective collectives gpu_nccl cli.fleet cli.compare cli.history cli.acknowledge cli.claim property.verdicts cli.telemetry cli.vendors cli.inventory gemm workloads partners fft kernels sharing
    memtest gpu_memtest host_side device_conditions cli.packages killed gpu_limits gpu_acceptance gpu_healthcheck gpu_telemetry)

# No other test runs beside these. The GPU tests and host_side measure real time, and fleet_large's
# 64 ranks would starve the tests that have a timeout.
set(serial_tests "^(gpu\\..*|cpu\\.host_side|cli\\.fleet_large)$")

function(gpuvet_test name label)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 1200
                         ENVIRONMENT "${test_environment}")
    # A device test is listed once, for both kinds of device.
    string(REGEX REPLACE "^[cg]pu\\." "" listed_name ${name})
    list(FIND slow_tests ${listed_name} place)
    if(place GREATER_EQUAL 0)
        math(EXPR cost "1000 - ${place}")
        set_tests_properties(${name} PROPERTIES LABELS "${label};slow" COST ${cost})
    endif()
    if(name MATCHES ${serial_tests})
        set_tests_properties(${name} PROPERTIES RUN_SERIAL ON COST 2000)
    endif()
endfunction()

function(install_for_tests)
    install(${ARGN} COMPONENT tests EXCLUDE_FROM_ALL)
endfunction()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.c)
foreach(source IN LISTS unit_sources)
    get_filename_component(name ${source} NAME_WE)
    gpuvet_program(test_${name} tests/unit run analysis PkgConfig::CMOCKA)
    target_sources(test_${name} PRIVATE ${source})
    target_compile_definitions(test_${name} PRIVATE TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
    gpuvet_test(unit.${name} unit test_${name})
endforeach()

add_subdirectory(fuzz)
add_subdirectory(property)

if(GPUVET_SANITIZE)
    add_library(plugin_leaks OBJECT support/sanitizer/plugin_leaks.c)
    target_link_libraries(plugin_leaks PRIVATE common MPI::MPI_C PkgConfig::HWLOC)
    target_link_options(plugin_leaks INTERFACE
        LINKER:--wrap=MPI_Init,--wrap=MPI_Finalize,--wrap=hwloc_topology_init,--wrap=hwloc_topology_load)
    target_link_libraries(gpuvet PRIVATE plugin_leaks)
endif()

foreach(backend cuda opencl)
    if(TARGET backend_${backend})
        gpuvet_program(faulty-${backend} ${TEST_DIR}/faulty worker backend_${backend})
        target_sources(faulty-${backend} PRIVATE support/faulty_backend.c)
        target_link_options(faulty-${backend} PRIVATE LINKER:--wrap=worker_backend)
        set_target_properties(faulty-${backend} PROPERTIES OUTPUT_NAME gpuvet-worker-${backend})
        install_for_tests(TARGETS faulty-${backend} DESTINATION ${TEST_DIR}/faulty)
    endif()
endforeach()

gpuvet_program(simulated tests/simulated wire store)
target_sources(simulated PRIVATE support/simulated_worker.c)
set_target_properties(simulated PROPERTIES OUTPUT_NAME gpuvet-worker-cuda)

gpuvet_program(bare_collective tests run)
target_sources(bare_collective PRIVATE bench/bare_collective.c)

add_library(no_locks MODULE support/no_locks.c)
target_compile_definitions(no_locks PRIVATE _GNU_SOURCE)
target_link_libraries(no_locks PRIVATE ${CMAKE_DL_LIBS})

add_library(fake_nvml SHARED support/fake_nvml.c)
target_compile_definitions(fake_nvml PRIVATE _GNU_SOURCE)
set_target_properties(fake_nvml PROPERTIES OUTPUT_NAME nvidia-ml SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY nvml)

if(HAVE_OPENCL)
    add_library(fake_vendor MODULE support/fake_vendor.c)
    target_compile_definitions(fake_vendor PRIVATE _GNU_SOURCE)
    target_include_directories(fake_vendor SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
    target_link_libraries(fake_vendor PRIVATE ${CMAKE_DL_LIBS})
endif()

add_library(fake_nccl SHARED support/fake_nccl.c)
target_include_directories(fake_nccl PRIVATE ../kernels)
target_compile_definitions(fake_nccl PRIVATE _GNU_SOURCE)
set_target_properties(fake_nccl PROPERTIES OUTPUT_NAME nccl SOVERSION 2 LIBRARY_OUTPUT_DIRECTORY nccl)

if(HAVE_CUDA)
    file(GLOB yardsticks CONFIGURE_DEPENDS bench/bare_*.cu)
    foreach(source IN LISTS yardsticks)
        get_filename_component(name ${source} NAME_WE)
        add_executable(${name} ${source})
        target_include_directories(${name} PRIVATE ../harness ../kernels)
        target_link_libraries(${name} PRIVATE CUDA::cufft)
        target_compile_options(${name} PRIVATE -Wno-deprecated-gpu-targets)
        set_target_properties(${name} PROPERTIES
                              RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${TEST_DIR})
        install_for_tests(TARGETS ${name} DESTINATION ${TEST_DIR})
    endforeach()
endif()

file(GLOB device_tests CONFIGURE_DEPENDS device/*.sh)
set(installed_tests "")
foreach(script IN LISTS device_tests)
    get_filename_component(name ${script} NAME_WE)
    gpuvet_test(gpu.${name} gpu ${script} gpu)
    if(NOT name MATCHES "^gpu_")
        gpuvet_test(cpu.${name} cpu ${script} cpu)
    endif()
    string(APPEND installed_tests "add_test(gpu.${name} ./${name}.sh gpu)\n"
           "set_tests_properties(gpu.${name} PROPERTIES LABELS gpu SKIP_RETURN_CODE 77)\n")
endforeach()
file(CONFIGURE OUTPUT installed/CTestTestfile.cmake CONTENT "${installed_tests}")
install_for_tests(PROGRAMS ${device_tests} DESTINATION ${TEST_DIR})
install_for_tests(FILES device/common.bash ${CMAKE_CURRENT_BINARY_DIR}/installed/CTestTestfile.cmake
                  DESTINATION ${TEST_DIR})
install_for_tests(PROGRAMS support/gpu-tests.sh DESTINATION bin RENAME gpuvet-gpu-tests)

# The programs are looked up when a test starts, so without them these tests fail and say why.
# eatmydata turns fsync off: the tests commit so often that they would mostly wait for the disk.
set(bats eatmydata bats --timing --print-output-on-failure)
file(GLOB cli_tests CONFIGURE_DEPENDS cli/*.bats)
foreach(script IN LISTS cli_tests)
    get_filename_component(name ${script} NAME_WE)
    # The sanitizers' own memory, libraries and time would get in the way of these.
    if(name MATCHES "^(install|limits|oclgrind|false_positives|packages|browser|docs|screen)$")
        gpuvet_test(cli.${name} release ${bats} ${script})
    else()
        gpuvet_test(cli.${name} cli ${bats} ${script})
    endif()
    set_tests_properties(cli.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "# skip a private Slurm")
endforeach()
