# The target `package`: a tarball that can be moved and, on Debian and its like, a .deb.

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_FILE_NAME gpuvet-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_VENDOR "The gpuvet project")
set(CPACK_PACKAGE_CONTACT "The gpuvet project")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"gpuvet runs a matrix of benchmarks on every GPU of a machine or a cluster,
checks each answer, keeps the timings in SQLite, and reports on them.
It needs no CUDA to install or run, and uses CUDA where it is installed.")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gnuplot-nox | gnuplot")
if(HAVE_OPENCL)
    string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", pocl-opencl-icd | opencl-icd, libclblast1")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, pci.ids, slurm-client, sqlite3")

set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian.cmake)
set(CPACK_GPUVET_WORKER_DIR ${WORKER_DIR})
if(HAVE_CUDA)
    get_filename_component(CPACK_GPUVET_CUDA_LIBRARIES ${CUDA_cufft_LIBRARY} DIRECTORY)
    set(CPACK_GPUVET_CUDA_DRIVER ${CUDA_cuda_driver_LIBRARY})
endif()

include(CPack)
