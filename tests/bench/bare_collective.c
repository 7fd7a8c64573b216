// Times an FP32 all-reduce with nothing but MPI. Prints the median seconds of the steps that gpuvet
// takes, with blocking calls, and those of the MPI library's own MPI_Allreduce.
//
//   mpirun -n 2 bare_collective BYTES
#include "base/statistics.h"
#include "run/collective_steps.h"

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { SAMPLES = 15 };
static const double sample_seconds = 0.05;

static void by_steps(const Collective *collective, MemberArrays arrays) {
    for (int number = 0; number < collective_step_count(collective); number++) {
        const CollectiveStep step = collective_step(collective, arrays, number);
        MPI_Sendrecv(step.send.from, (int)step.send.bytes, MPI_BYTE, step.send.member, 0,
                     step.receive.to, (int)step.receive.bytes, MPI_BYTE, step.receive.member, 0,
                     MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        for (size_t i = 0; step.receive.addend && i < step.receive.bytes / sizeof(float); i++)
            ((float *)step.receive.to)[i] += ((const float *)step.receive.addend)[i];
    }
}

static void by_library(const Collective *collective, MemberArrays arrays) {
    MPI_Allreduce(arrays.input, arrays.output, (int)(collective->part_bytes / sizeof(float)),
                  MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD);
}

static double median_seconds(void (*run)(const Collective *, MemberArrays),
                             const Collective *collective, MemberArrays arrays) {
    double samples[SAMPLES];
    for (int sample = 0, count = 1; sample < SAMPLES; sample++) {
        run(collective, arrays);
        const double start = MPI_Wtime();
        for (int i = 0; i < count; i++)
            run(collective, arrays);
        const double own = (MPI_Wtime() - start) / count;
        MPI_Allreduce(&own, &samples[sample], 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
        count = 1 + (int)(sample_seconds / samples[sample]);
    }
    return median_of(samples, SAMPLES).value;
}

int main(int count, char **arguments) {
    if (count != 2)
        return EXIT_FAILURE;
    Collective collective = {ALL_REDUCE, FP32, .part_bytes = strtoull(arguments[1], NULL, 10)};
    g_autofree float *input = g_malloc(collective.part_bytes);
    g_autofree char *output = g_malloc(collective.part_bytes);
    for (size_t i = 0; i < collective.part_bytes / sizeof(float); i++)
        input[i] = 1;
    MemberArrays arrays = {0, (const char *)input, output};
    MPI_Init(NULL, NULL);
    MPI_Comm_size(MPI_COMM_WORLD, &collective.members);
    MPI_Comm_rank(MPI_COMM_WORLD, &arrays.member);
    const double steps = median_seconds(by_steps, &collective, arrays);
    const double library = median_seconds(by_library, &collective, arrays);
    if (arrays.member == 0)
        printf("%g %g\n", steps, library);
    return MPI_Finalize();
}
