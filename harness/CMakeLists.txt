add_custom_target(version
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
            -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/version.c
            -P ${CMAKE_CURRENT_SOURCE_DIR}/cmake/version.cmake
    BYPRODUCTS version.c VERBATIM)

# What everything stands on.
gpuvet_library(base base USES ${CSV_LIBRARY})
gpuvet_library(api api USES base)
gpuvet_library(topology topology USES api PkgConfig::HWLOC)
gpuvet_library(store store USES topology SQLite::SQLite3)
gpuvet_library(spec spec USES kernels store PkgConfig::YAML)
# Measuring.
gpuvet_library(wire wire USES kernels topology)
gpuvet_library(telemetry telemetry USES topology ${CMAKE_DL_LIBS})
gpuvet_library(worker worker USES wire telemetry)
gpuvet_library(slurm slurm USES spec)
gpuvet_library(run run USES slurm wire MPI::MPI_C)
# Answering.
gpuvet_library(import import USES store kernels)
gpuvet_library(report report USES store)
gpuvet_library(analysis analysis USES report import spec)
gpuvet_library(cli cli USES run analysis)

file(GLOB migrations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/schema/migrations/*.sql)
embed_files(store schema_migrations ${migrations})
embed_files(store schema_views ${PROJECT_SOURCE_DIR}/schema/views.sql ${PROJECT_SOURCE_DIR}/schema/facts.sql)
embed_files(store schema_catalogue ${PROJECT_SOURCE_DIR}/schema/catalogue.csv)
embed_files(store schema_merge ${PROJECT_SOURCE_DIR}/schema/merge.sql)
embed_files(cli completion_logic ${CMAKE_CURRENT_SOURCE_DIR}/cli/completion.bash)
target_compile_definitions(spec PRIVATE DATA_DIR="${DATA_DIR}")
target_compile_definitions(slurm PRIVATE DATA_DIR="${DATA_DIR}")
target_compile_definitions(run PRIVATE WORKER_DIR="${WORKER_DIR}")
target_compile_definitions(analysis PRIVATE DATA_DIR="${DATA_DIR}")
target_compile_definitions(cli PRIVATE DATA_DIR="${DATA_DIR}" JOB_SCHEMA="${JOB_SCHEMA}")
target_compile_definitions(report PRIVATE DATA_DIR="${DATA_DIR}")

gpuvet_program(gpuvet bin cli)
install(TARGETS gpuvet DESTINATION bin)
add_custom_target(programs DEPENDS gpuvet) # all but the tests

# gpuvet writes these from its own tables, and from the reports and jobs that are installed with it.
file(GLOB described CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/reports/* ${PROJECT_SOURCE_DIR}/jobs/*.*)
function(generate what path)
    get_filename_component(folder ${path} DIRECTORY)
    set(output ${PROJECT_BINARY_DIR}/${path})
    add_custom_command(OUTPUT ${output} DEPENDS gpuvet ${described} VERBATIM
        COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/${folder}
        COMMAND gpuvet generate ${what} > ${output})
    add_custom_target(generated_${what} ALL DEPENDS ${output})
    add_dependencies(programs generated_${what})
    install(FILES ${output} DESTINATION ${folder})
endfunction()
generate(man share/man/man1/gpuvet.1)
generate(completion share/bash-completion/completions/gpuvet)
generate(schema ${JOB_SCHEMA})

add_subdirectory(backends)
