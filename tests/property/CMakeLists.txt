# Imaginary servers, and the databases that runs on them would leave.
add_library(imaginary STATIC hardware.c run_writer.c)
target_include_directories(imaginary PUBLIC .)
target_compile_options(imaginary PUBLIC ${STRICT_FLAGS})
target_link_libraries(imaginary PUBLIC run)

# The programs are one folder below the prefix, as gpuvet is, so that they find the ready-made jobs.
gpuvet_program(make_fleet tests imaginary)
target_sources(make_fleet PRIVATE ../bench/make_fleet.c)

gpuvet_program(verdicts tests imaginary)
target_sources(verdicts PRIVATE command.c faults.c files.c history.c judge.c main.c oracle.c scenario.c)
add_dependencies(verdicts programs)
gpuvet_test(property.verdicts release verdicts --count 50)
# In this scenario a new server, whose clock was once set back, replaces another of its name.
gpuvet_test(property.replaced_server release verdicts --first 1511 --count 1)
# In this one, most nodes ran a further job, which `check` and `health` must not ask of the rest.
gpuvet_test(property.further_job release verdicts --first 1995 --count 1)
