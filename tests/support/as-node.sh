#!/usr/bin/env bash
# Under mpirun, makes each rank a node of its own: node001, node002, ...
printf -v GPUVET_HOST 'node%03d' $((OMPI_COMM_WORLD_RANK + 1))
export GPUVET_HOST
exec "$@"
