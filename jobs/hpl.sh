#!/bin/sh
# One rank of HPL, for the job hpl: hpl.sh PROGRAM N BLOCK. PROGRAM is hpcc or an xhpl.
# Only rank 0 reads the input and writes the output, so each rank can work in a folder of its own.
set -eu
program=$(command -v "$1") || {
    echo "$1 is not installed on $(hostname); Debian and Ubuntu have the package hpcc" >&2
    exit 127
}
case $program in /*) ;; *) program=$PWD/$program ;; esac

# The grid of ranks is as near to a square as their number allows.
rows=1 candidate=2
while [ $((candidate * candidate)) -le "$GPUVET_RANKS" ]; do
    [ $((GPUVET_RANKS % candidate)) -ne 0 ] || rows=$candidate
    candidate=$((candidate + 1))
done

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
trap 'exit 143' TERM
cd "$folder"
cat >HPL.dat <<INPUT
HPL's input, written by gpuvet's hpl.sh
HPL skips the first two lines, and the words after each value
HPL.out  output file, not used
6        print to standard output
1        number of matrix sizes
$2
1        number of block sizes
$3
0        ranks fill the grid row by row
1        number of grids
$rows
$((GPUVET_RANKS / rows))
16.0     the largest scaled residual that passes
1        number of panel factorisations
2        right-looking
1        number of recursion limits
4
1        number of panel divisions
2
1        number of recursive factorisations
1        Crout
1        number of broadcasts
1        modified ring
1        number of look-ahead depths
1
2        mixed swapping
64       swapping threshold
0        L1 is transposed
0        U is transposed
1        equilibrate
8        alignment in doubles
The rest is for hpcc's PTRANS
0        further matrix sizes
0
0        further block sizes
0
INPUT
cp HPL.dat hpccinf.txt

status=0
"$program" || status=$?
# hpcc writes to a file, and runs other tests too. HPL's part comes last, so that gpuvet stores it.
if [ -f hpccoutf.txt ]; then
    sed '/^Begin of HPL section/,/^End of HPL section/d' hpccoutf.txt
    sed -n '/^Begin of HPL section/,/^End of HPL section/p' hpccoutf.txt
fi
exit "$status"
