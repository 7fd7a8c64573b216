// A card as the model sees it.
#pragma once

#include "api/benchmark.h"

// The members are the catalogue's columns. An unknown figure is NaN.
typedef struct {
    char gpu[144], vendor[32], architecture[32];
    double year, multiprocessors, base_mhz, boost_mhz;
    double fp32_gflops, fp64_gflops, matrix_fp64_gflops, matrix_tf32_gflops, matrix_fp16_gflops;
    double memory_gbs, memory_gib, l2_mib, l3_mib, pcie_generation, pcie_width, watts;
} GpuModel;

// From a row of the catalogue, or any object with some of its members.
GpuModel gpu_model_from_json(const json_t *row);

// GFLOP/s, on matrix units if the card has such and they are faster. 0 if it lacks the precision.
double gpu_model_arithmetic(const GpuModel *model, Precision precision, MatrixUnits units);

// GB/s each way.
double gpu_model_link(const GpuModel *model);
