// What the prediction model knows about one workload on one GPU model.
#pragma once

#include "analysis/gpu_model.h"

// The inefficiency of large work among the reference results. It is assumed where no large work
// shows another.
#define ASSUMED_INEFFICIENCY 1.3

typedef struct {
    const GpuModel *model;
    WorkModel work;
    double seconds;
    // The part of `seconds` that even the smallest workload of this kind takes.
    double fixed_seconds;
    // The real time divided by ideal_seconds(), for large workloads of this kind.
    double usual_inefficiency;
    bool is_program; // an external program, whose flops and bytes are unknown
    // The rate is above the GPU's limit, or the host's clock contradicts the device's timer.
    bool is_doubtful;
    bool is_reference; // it ships with gpuvet, and is not from the user's database
    // A program took `slowed_seconds` when it had only `host_share` of the host's CPU. Both are 0
    // if that was not measured.
    double host_share, slowed_seconds;
    const char *library; // the FFT library, or NULL
    // For a size that was interpolated, the standard deviation of the time's logarithm; else 0.
    double size_spread;
} Observation;

// What the user says about a program of their own.
typedef struct {
    const char *precision; // one of precision_choices, or NULL
    double memory_bytes;   // 0 if not given
} ProgramNeeds;
