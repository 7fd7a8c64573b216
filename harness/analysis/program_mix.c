#include "analysis/program_mix.h"

#include "base/text.h"

#include <math.h>

// Logarithms of a mix's prior weight, if the term has all of the time.
static const double favour_of_memory = 2, favour_of_constant = -10;
// The standard deviation of the host's share of the time, as runs under host_share show it.
static const double spread_of_host_share = 0.1;

const Param precision_choices = {"precision", PARAM_CHOICE, .choices = gemm_precision_names};

bool program_needs_parse(const char *precision, const char *memory, ProgramNeeds *needs,
                         GError **error) {
    Value choice = {0};
    uint64_t bytes = 0;
    if (precision && !value_parse(&precision_choices, precision, &choice, error))
        return false;
    if (memory && !parse_size(memory, &bytes, error)) {
        g_prefix_error(error, "--memory: ");
        return false;
    }
    // A bare number is in bytes, and a user who types 40 means no such thing.
    if (memory && bytes < 1 << 20)
        return FAIL(error, ERROR_INPUT, "--memory is under 1 MiB; give it a unit, as in 40GiB");
    *needs =
        (ProgramNeeds){precision ? precision_choices.choices[choice.whole] : NULL, (double)bytes};
    return true;
}

// How likely each precision is, if the user names none.
static const double chance_of_precision[GEMM_PRECISIONS] = {
    [GEMM_FP64] = 0.15, [GEMM_FP32] = 0.6, [GEMM_FP16] = 0.25};

// Few programs in FP64 use matrix units. Without units for 8 bits, a program falls back to FP16.
static double peak(const GpuModel *model, int precision) {
    if (precision == GEMM_FP64)
        return model->fp64_gflops;
    if (precision != GEMM_FP8 && precision != GEMM_INT8)
        return gpu_model_arithmetic(model, FP32, gemm_formats[precision].units);
    const double narrow =
                     precision == GEMM_FP8 ? model->matrix_fp8_gflops : model->matrix_int8_gops,
                 wider = gpu_model_arithmetic(model, FP32, MATRIX_FP16);
    return isnan(narrow) || narrow > wider ? narrow : wider;
}

double peak_at_precision(const GpuModel *model, const char *precision) {
    return peak(model, name_index(precision_choices.choices, precision));
}

// A peak counts two flops for an instruction, and may count lanes that take no integer work or only
// packed numbers.
static double issue_rate(const GpuModel *model) {
    return fmin(model->fp32_gflops / 2, 64 * model->multiprocessors * gpu_model_mhz(model) / 1e3);
}

static double term_rate(Term term, const GpuModel *model, int precision) {
    return term == TERM_MEMORY  ? model->memory_gbs
           : term == TERM_PEAK  ? peak(model, precision)
           : term == TERM_ISSUE ? issue_rate(model)
                                : 1;
}

double program_mix_time(const ProgramMix *mix, const GpuModel *model, double *terms) {
    double total = 0;
    for (Term term = 0; term < TERMS; term++) {
        const double time =
            mix->steps[term] ? mix->factor[term] / term_rate(term, model, mix->precision) : 0;
        total += time;
        if (terms)
            terms[term] = time;
    }
    return total;
}

// A run with a share of the CPU lengthens only the host's part of the time, and so shows that part.
static double prior_of_constant(const ProgramMix *mix, const Observation *const *known,
                                size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Observation *observed = known[i];
        if (observed->host_share > 0 && observed->host_share < 1) {
            const double shown =
                (observed->slowed_seconds / observed->seconds - 1) / (1 / observed->host_share - 1);
            const double own =
                mix->factor[TERM_CONSTANT] / program_mix_time(mix, observed->model, NULL);
            return -pow((own - CLAMP(shown, 0, 1)) / spread_of_host_share, 2) / 2;
        }
    }
    return favour_of_constant * mix->steps[TERM_CONSTANT] / MIX_STEPS;
}

static size_t add_mixes(const Observation *const *known, size_t count, const GpuModel *target,
                        int precision, double chance, ProgramMix *mixes) {
    // The shares hold halfway between the known cards and the target, so that predicting A from B
    // is the inverse of predicting B from A.
    double usual_rate[TERMS];
    for (Term term = 0; term < TERMS; term++) {
        usual_rate[term] = sqrt(term_rate(term, target, precision));
        for (size_t i = 0; i < count; i++)
            usual_rate[term] *=
                pow(term_rate(term, known[i]->model, precision), 0.5 / (double)count);
    }
    size_t added = 0;
    for (int memory = 0; memory <= MIX_STEPS; memory++)
        for (int arithmetic = 0; memory + arithmetic <= MIX_STEPS; arithmetic++)
            for (int issue = 0; memory + arithmetic + issue <= MIX_STEPS; issue++) {
                ProgramMix *mix = &mixes[added++];
                *mix = (ProgramMix){
                    {memory, arithmetic, issue, MIX_STEPS - memory - arithmetic - issue},
                    precision};
                for (Term term = 0; term < TERMS; term++)
                    mix->factor[term] = usual_rate[term] * mix->steps[term] / MIX_STEPS;
                mix->prior = log(chance) + favour_of_memory * memory / MIX_STEPS +
                             prior_of_constant(mix, known, count);
            }
    return added;
}

size_t program_mixes(const Observation *const *known, size_t count, const GpuModel *target,
                     const char *precision, ProgramMix *mixes) {
    if (precision)
        return add_mixes(known, count, target, name_index(precision_choices.choices, precision), 1,
                         mixes);
    size_t added = 0;
    for (int each = 0; each < GEMM_PRECISIONS; each++)
        if (chance_of_precision[each] > 0)
            added +=
                add_mixes(known, count, target, each, chance_of_precision[each], mixes + added);
    return added;
}
