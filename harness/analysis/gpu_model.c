#include "analysis/gpu_model.h"

#include "api/pcie.h"

#include <math.h>

static const Field gpu_model_fields[] = {FIELD(GpuModel, gpu),
                                         FIELD(GpuModel, vendor),
                                         FIELD(GpuModel, architecture),
                                         FIELD(GpuModel, year),
                                         FIELD(GpuModel, multiprocessors),
                                         FIELD(GpuModel, base_mhz),
                                         FIELD(GpuModel, boost_mhz),
                                         FIELD(GpuModel, fp32_gflops),
                                         FIELD(GpuModel, fp64_gflops),
                                         FIELD(GpuModel, matrix_fp64_gflops),
                                         FIELD(GpuModel, matrix_tf32_gflops),
                                         FIELD(GpuModel, matrix_fp16_gflops),
                                         FIELD(GpuModel, memory_gbs),
                                         FIELD(GpuModel, memory_gib),
                                         FIELD(GpuModel, l2_mib),
                                         FIELD(GpuModel, l3_mib),
                                         FIELD(GpuModel, pcie_generation),
                                         FIELD(GpuModel, pcie_width),
                                         FIELD(GpuModel, watts),
                                         {0}};

GpuModel gpu_model_from_json(const json_t *row) {
    GpuModel card = {0};
    for (const Field *field = gpu_model_fields; field->name; field++)
        if (field->type == FIELD_DOUBLE)
            *(double *)(void *)((char *)&card + field->offset) = NAN;
    fields_from_json(gpu_model_fields, row, &card, NULL);
    return card;
}

double gpu_model_arithmetic(const GpuModel *card, Precision precision, MatrixUnits units) {
    const double matrix[] = {0, card->matrix_fp64_gflops, card->matrix_tf32_gflops,
                             card->matrix_fp16_gflops};
    const double vector = precision == FP64 ? card->fp64_gflops : card->fp32_gflops;
    return isnan(matrix[units]) || matrix[units] > vector ? matrix[units] : vector;
}

double gpu_model_link(const GpuModel *card) {
    enum { WIDEST = 32 };
    const bool is_known = card->pcie_generation <= WIDEST && card->pcie_width <= WIDEST;
    const double rate =
        is_known ? pcie_gbs((PcieLink){(int)card->pcie_generation, (int)card->pcie_width}) : 0;
    return rate > 0 ? rate : (double)NAN;
}
