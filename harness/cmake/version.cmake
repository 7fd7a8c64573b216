# Run at every build, since a commit changes the version without touching a CMake file.
cmake_minimum_required(VERSION 3.20)
if(EXISTS ${SOURCE}/.git)
    execute_process(COMMAND git -C ${SOURCE} describe --always --dirty --exclude=*
                    OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(commit)
    string(APPEND VERSION "+${commit}")
endif()
file(CONFIGURE OUTPUT ${OUTPUT} @ONLY CONTENT "const char gpuvet_version[] = \"@VERSION@\";\n")
