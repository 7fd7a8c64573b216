#include "analysis/gpu_model.h"

#include "api/pcie.h"

#include <math.h>

static const Field card_fields[] = {FIELD(Card, gpu),
                                    FIELD(Card, vendor),
                                    FIELD(Card, architecture),
                                    FIELD(Card, year),
                                    FIELD(Card, multiprocessors),
                                    FIELD(Card, base_mhz),
                                    FIELD(Card, boost_mhz),
                                    FIELD(Card, fp32_gflops),
                                    FIELD(Card, fp64_gflops),
                                    FIELD(Card, matrix_fp64_gflops),
                                    FIELD(Card, matrix_tf32_gflops),
                                    FIELD(Card, matrix_fp16_gflops),
                                    FIELD(Card, memory_gbs),
                                    FIELD(Card, memory_gib),
                                    FIELD(Card, l2_mib),
                                    FIELD(Card, l3_mib),
                                    FIELD(Card, pcie_generation),
                                    FIELD(Card, pcie_width),
                                    FIELD(Card, watts),
                                    {0}};

Card card_from_json(const json_t *row) {
    Card card = {0};
    for (const Field *field = card_fields; field->name; field++)
        if (field->type == FIELD_DOUBLE)
            *(double *)(void *)((char *)&card + field->offset) = NAN;
    fields_from_json(card_fields, row, &card, NULL);
    return card;
}

double card_arithmetic(const Card *card, Precision precision, MatrixUnits units) {
    const double matrix[] = {0, card->matrix_fp64_gflops, card->matrix_tf32_gflops,
                             card->matrix_fp16_gflops};
    const double vector = precision == FP64 ? card->fp64_gflops : card->fp32_gflops;
    return isnan(matrix[units]) || matrix[units] > vector ? matrix[units] : vector;
}

double card_link(const Card *card) {
    enum { WIDEST = 32 };
    const bool is_known = card->pcie_generation <= WIDEST && card->pcie_width <= WIDEST;
    const double rate =
        is_known ? pcie_gbs((PcieLink){(int)card->pcie_generation, (int)card->pcie_width}) : 0;
    return rate > 0 ? rate : (double)NAN;
}
