#include "analysis/gpu_model.h"

#include "api/pcie.h"
#include "api/peak_margins.h"

#include <math.h>
#include <string.h>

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
                                         FIELD(GpuModel, matrix_fp8_gflops),
                                         FIELD(GpuModel, matrix_int8_gops),
                                         FIELD(GpuModel, memory_gbs),
                                         FIELD(GpuModel, memory_gib),
                                         FIELD(GpuModel, l2_mib),
                                         FIELD(GpuModel, l3_mib),
                                         FIELD(GpuModel, pcie_generation),
                                         FIELD(GpuModel, pcie_width),
                                         FIELD(GpuModel, watts),
                                         FIELD(GpuModel, design_year),
                                         FIELD(GpuModel, is_cpu),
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
    // A card without FP8 matrix units cannot multiply FP8. Some cards multiply INT8 without matrix
    // units, at a rate that the catalogue lacks.
    if (units == MATRIX_FP8)
        return model->matrix_fp8_gflops;
    if (units == MATRIX_INT8)
        return model->matrix_int8_gops > 0 ? model->matrix_int8_gops : (double)NAN;
    const double matrix[] = {[MATRIX_FP64] = model->matrix_fp64_gflops,
                             [MATRIX_TF32] = model->matrix_tf32_gflops,
                             [MATRIX_FP16] = model->matrix_fp16_gflops};
    const double vector = precision == FP64 ? model->fp64_gflops : model->fp32_gflops;
    return isnan(matrix[units]) || matrix[units] > vector ? matrix[units] : vector;
}

double gpu_model_mhz(const GpuModel *model) {
    return fmax(model->boost_mhz, model->base_mhz);
}

double gpu_model_boost(const GpuModel *model) {
    static const char *const for_desktops[] = {"GeForce", "TITAN",  "Quadro",
                                               "RTX",     "Radeon", "Arc"};
    for (size_t i = 0; i < G_N_ELEMENTS(for_desktops); i++)
        if (strstr(model->gpu, for_desktops[i]))
            return UNKNOWN_BOOST;
    return 1;
}

bool work_fits(const WorkModel *work, const GpuModel *model) {
    const double memory = model->memory_gib * 0x1p30, context = fmin(0x1p29, memory / 10);
    // An FFT library may ask for as much as one of the transform's two arrays.
    const double workspace = work->pass_bytes > 0 ? work->device_space / 2 : 0;
    return !(work->device_space + workspace + context > memory);
}

void gpu_models_add_design_years(json_t *catalogue) {
    g_autoptr(json_t) first_years = json_object();
    for (size_t i = 0; i < json_array_size(catalogue); i++) {
        const json_t *row = json_array_get(catalogue, i);
        const char *architecture = json_text_at(row, "architecture");
        const double year = json_number_at(row, "year"),
                     first = json_number_at(first_years, architecture);
        if (architecture[0] && year > 0 && (first == 0 || year < first))
            json_put(first_years, architecture, json_real(year));
    }
    for (size_t i = 0; i < json_array_size(catalogue); i++) {
        json_t *row = json_array_get(catalogue, i);
        json_object_set(row, "design_year",
                        json_object_get(first_years, json_text_at(row, "architecture")));
    }
}

double gpu_model_link(const GpuModel *model) {
    enum { WIDEST = 32 };
    const bool is_known = model->pcie_generation <= WIDEST && model->pcie_width <= WIDEST;
    const double rate =
        is_known ? pcie_gbs((PcieLink){(int)model->pcie_generation, (int)model->pcie_width}) : 0;
    return rate > 0 ? rate : (double)NAN;
}
