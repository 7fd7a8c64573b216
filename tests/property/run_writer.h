// Writes the database of a run on imaginary servers, with no worker. Everything else is gpuvet's
// own code: choosing devices, forming groups, rating the samples and inserting the rows.
#pragma once

#include "hardware.h"
#include "run/run_record.h"

typedef enum { HONEST, FORGED_RATE, FORGED_RATE_AND_TIME } Forgery;

#define FORGED_FACTOR 1.4

typedef struct {
    const Job *job;
    double days_ago; // by the host's clock; negative in the future
    bool under_slurm;
    bool is_interrupted; // after a fifth of the results
    Forgery forgery;
} RunSettings;

bool write_run(Writer *writer, const RunSettings *settings, const Server *servers, int count,
               double noise, Random *random, GError **error);
