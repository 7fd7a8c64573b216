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
    GpuModel model = {0};
    for (const Field *field = gpu_model_fields; field->name; field++)
        if (field->type == FIELD_DOUBLE)
            *(double *)(void *)((char *)&model + field->offset) = NAN;
    fields_from_json(gpu_model_fields, row, &model, NULL);
    return model;
}

double gpu_model_arithmetic(const GpuModel *model, Precision precision, MatrixUnits units) {
    const double matrix[] = {0, model->matrix_fp64_gflops, model->matrix_tf32_gflops,
                             model->matrix_fp16_gflops};
    const double vector = precision == FP64 ? model->fp64_gflops : model->fp32_gflops;
    return isnan(matrix[units]) || matrix[units] > vector ? matrix[units] : vector;
}

double gpu_model_link(const GpuModel *model) {
    enum { WIDEST = 32 };
    const bool is_known = model->pcie_generation <= WIDEST && model->pcie_width <= WIDEST;
    const double rate =
        is_known ? pcie_gbs((PcieLink){(int)model->pcie_generation, (int)model->pcie_width}) : 0;
    return rate > 0 ? rate : (double)NAN;
}
