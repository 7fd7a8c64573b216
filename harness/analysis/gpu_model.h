// The data sheet of a GPU model, as the prediction model uses it.
#pragma once

#include "api/benchmark.h"

// The members are the catalogue's columns. An unknown number is NaN.
typedef struct {
    char gpu[144], vendor[32], architecture[32];
    double year, multiprocessors, base_mhz, boost_mhz;
    double fp32_gflops, fp64_gflops, matrix_fp64_gflops, matrix_tf32_gflops, matrix_fp16_gflops;
    double memory_gbs, memory_gib, l2_mib, l3_mib, pcie_generation, pcie_width, watts;
} GpuModel;

// Reads a row of the catalogue, or any object that has some of its columns.
GpuModel gpu_model_from_json(const json_t *row);

// Returns the peak GFLOP/s, on matrix units if the GPU has them and they are faster. Returns 0 if
// the GPU lacks the precision.
double gpu_model_arithmetic(const GpuModel *model, Precision precision, MatrixUnits units);

// Returns the PCIe link's GB/s in each direction, or NaN if it is unknown.
double gpu_model_link(const GpuModel *model);
