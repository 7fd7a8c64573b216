# Each target replays its inputs as a test. With GPUVET_FUZZ, which scripts/dev/fuzz.sh sets, it is
# linked with libFuzzer instead.
option(GPUVET_FUZZ "Link the fuzz targets with libFuzzer, which needs clang" OFF)

file(GLOB fuzz_sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS fuzz_sources)
    get_filename_component(name ${source} NAME_WE)
    gpuvet_program(fuzz_${name} tests/fuzz import spec wire)
    target_sources(fuzz_${name} PRIVATE ${source} support/fuzz.c)
    if(GPUVET_FUZZ)
        target_sources(fuzz_${name} PRIVATE support/interning.c)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer LINKER:--wrap=g_intern_string)
    else()
        target_sources(fuzz_${name} PRIVATE support/replay.c)
        file(GLOB inputs CONFIGURE_DEPENDS inputs/${name}/*)
        gpuvet_test(fuzz.${name} unit fuzz_${name} ${inputs})
    endif()
endforeach()
