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
gpuvet_library(telemetry telemetry USES topology)
gpuvet_library(worker worker USES wire telemetry)
gpuvet_library(slurm slurm USES spec MPI::MPI_C)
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
embed_files(store schema_imported_limits ${PROJECT_SOURCE_DIR}/schema/imported_limits.sql)
embed_files(store schema_merge ${PROJECT_SOURCE_DIR}/schema/merge.sql)
embed_files(store schema_prune ${PROJECT_SOURCE_DIR}/schema/prune.sql)
embed_files(report schema_extract ${PROJECT_SOURCE_DIR}/schema/extract.sql)
embed_files(analysis schema_acknowledge ${PROJECT_SOURCE_DIR}/schema/acknowledge.sql)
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

# The reports are installed whole, with the rules that they read put in.
file(GLOB report_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/reports/*.sql)
file(GLOB rules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/rules/*.sql)
set(report_folder ${PROJECT_BINARY_DIR}/${DATA_DIR}/reports)
# A build tree of release 0.1 has a link to the sources here.
if(IS_SYMLINK ${report_folder})
    file(REMOVE ${report_folder})
endif()
set(reports "")
foreach(source IN LISTS report_sources)
    get_filename_component(name ${source} NAME)
    add_custom_command(OUTPUT ${report_folder}/${name} DEPENDS gpuvet ${source} ${rules} VERBATIM
        COMMAND ${CMAKE_COMMAND} -E make_directory ${report_folder}
        COMMAND gpuvet generate ${source} > ${report_folder}/${name})
    list(APPEND reports ${report_folder}/${name})
endforeach()
# This drops the reports whose sources are gone.
file(GLOB old_reports ${report_folder}/*)
list(REMOVE_ITEM old_reports ${reports})
if(old_reports)
    file(REMOVE ${old_reports})
endif()
add_custom_target(reports ALL DEPENDS ${reports})
install(FILES ${reports} DESTINATION ${DATA_DIR}/reports)

# gpuvet writes these from its own tables, and from the reports and jobs that are installed with it.
file(GLOB jobs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/jobs/*.*)
function(generate what path)
    get_filename_component(folder ${path} DIRECTORY)
    set(output ${PROJECT_BINARY_DIR}/${path})
    add_custom_command(OUTPUT ${output} DEPENDS gpuvet ${reports} ${jobs} VERBATIM
        COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/${folder}
        COMMAND gpuvet generate ${what} > ${output})
    add_custom_target(generated_${what} ALL DEPENDS ${output})
    add_dependencies(generated_${what} reports)
    add_dependencies(programs generated_${what})
    install(FILES ${output} DESTINATION ${folder})
endfunction()
generate(man share/man/man1/gpuvet.1)
generate(completion share/bash-completion/completions/gpuvet)
generate(schema ${JOB_SCHEMA})

add_subdirectory(backends)
