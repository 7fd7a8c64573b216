// Enumerates an entry's cases: every combination of its axes' values, except those that the entry
// excludes.
#pragma once

#include "spec/axis.h"

enum { MAX_AXES = 4 * MAX_PARAMS };

// Cells are numbered with the last axis changing fastest.
typedef struct {
    size_t axis_count;
    const Axis *axes[MAX_AXES];
    const char *names[MAX_AXES + 1];
    size_t cells; // stops growing once it is past MAX_CASES
    bool *excluded;
} Matrix;

void matrix_add_axis(Matrix *matrix, const Axis *axis);
void matrix_clear(Matrix *matrix);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Matrix, matrix_clear)

// Applies an entry's `exclude`, after all its axes are added.
bool matrix_exclude(Matrix *matrix, const YamlNode *rules, size_t *range_values, GError **error);

// Gives the cell's value on each axis. False if the cell is excluded.
bool matrix_cell(const Matrix *matrix, size_t cell, Value *values);
