/* It starts with a little of every good, and seeks the most goods in all. If there is a most, the
 * dual solution gives the values; if not, the ray along which the sum grows gives the rates. */
#include "server/tools/simplex.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/numbers.h"

#define TOLERANCE 1e-9

enum { PIVOTS_PER_GOOD_MAX = 20 };

/* Variables are the rules, and then what is left of each good. The last row is the objective, and
 * the last column the basic variables' amounts. */
typedef struct {
    size_t rows, columns;
    double *cells;
    size_t *basic, *outside; /* the variable of each row, and of each column */
} Tableau;

static double *row_of(const Tableau *tableau, size_t row) {
    return &tableau->cells[row * (tableau->columns + 1)];
}

static Tableau tableau_of(const double *nets, size_t goods, size_t rules) {
    Tableau tableau = {goods, rules, memory_zeroed((goods + 1) * (rules + 1), sizeof(double)),
                       memory_zeroed(goods + 1, sizeof(size_t)),
                       memory_zeroed(rules + 1, sizeof(size_t))};
    uint64_t random = 1;
    for (size_t good = 0; good < goods; good++) {
        for (size_t rule = 0; rule < rules; rule++) {
            row_of(&tableau, good)[rule] = -nets[good * rules + rule];
            row_of(&tableau, goods)[rule] -= nets[good * rules + rule];
        }
        /* Uneven amounts leave no ties, on which the method could go in a circle. */
        row_of(&tableau, good)[rules] = 1 + (double)(next_random(&random) >> 40) / (1 << 24);
        tableau.basic[good] = rules + good;
    }
    for (size_t rule = 0; rule < rules; rule++) {
        tableau.outside[rule] = rule;
    }
    return tableau;
}

/* The one that gains most, or `columns` if none does. */
static size_t entering_column(const Tableau *tableau) {
    const double *costs = row_of(tableau, tableau->rows);
    size_t best = tableau->columns;
    double lowest = -TOLERANCE;
    for (size_t column = 0; column < tableau->columns; column++) {
        if (costs[column] < lowest) {
            lowest = costs[column];
            best = column;
        }
    }
    return best;
}

/* The one that runs out first, or `rows` if none does. */
static size_t leaving_row(const Tableau *tableau, size_t column) {
    size_t best = tableau->rows;
    double least = INFINITY;
    for (size_t row = 0; row < tableau->rows; row++) {
        const double *cells = row_of(tableau, row);
        if (cells[column] > TOLERANCE && cells[tableau->columns] / cells[column] < least) {
            least = cells[tableau->columns] / cells[column];
            best = row;
        }
    }
    return best;
}

static void pivot(Tableau *tableau, size_t row, size_t column) {
    double *own = row_of(tableau, row), divisor = own[column];
    own[column] = 1;
    for (size_t i = 0; i <= tableau->columns; i++) {
        own[i] /= divisor;
    }
    for (size_t other = 0; other <= tableau->rows; other++) {
        double *cells = row_of(tableau, other), factor = cells[column];
        if (other == row || factor == 0) {
            continue;
        }
        cells[column] = 0;
        for (size_t i = 0; i <= tableau->columns; i++) {
            double part = factor * own[i], rest = cells[i] - part;
            cells[i] = fabs(rest) < TOLERANCE * fabs(part) ? 0 : rest; /* only rounding is left */
        }
    }
    size_t leaving = tableau->basic[row];
    tableau->basic[row] = tableau->outside[column];
    tableau->outside[column] = leaving;
}

static void read_values(const Tableau *tableau, double *values) {
    for (size_t good = 0; good < tableau->rows; good++) {
        values[good] = 1;
    }
    for (size_t column = 0; column < tableau->columns; column++) {
        if (tableau->outside[column] >= tableau->columns) {
            values[tableau->outside[column] - tableau->columns] +=
                fmax(row_of(tableau, tableau->rows)[column], 0);
        }
    }
}

static void read_rates(const Tableau *tableau, size_t column, double *rates) {
    for (size_t rule = 0; rule < tableau->columns; rule++) {
        rates[rule] = rule == tableau->outside[column];
    }
    for (size_t row = 0; row < tableau->rows; row++) {
        double rate = -row_of(tableau, row)[column];
        if (tableau->basic[row] < tableau->columns && rate > TOLERANCE) {
            rates[tableau->basic[row]] = rate;
        }
    }
}

GainFinding simplex_find_gain(const double *nets, size_t goods, size_t rules, double *values,
                              double *rates) {
    Tableau tableau = tableau_of(nets, goods, rules);
    GainFinding finding = GAIN_UNKNOWN;
    for (size_t i = 0; i <= goods * PIVOTS_PER_GOOD_MAX && finding == GAIN_UNKNOWN; i++) {
        size_t column = entering_column(&tableau);
        size_t row = column < rules ? leaving_row(&tableau, column) : goods;
        if (column == rules) {
            read_values(&tableau, values);
            finding = GAIN_NONE;
        } else if (row == goods) {
            read_rates(&tableau, column, rates);
            finding = GAIN_ENDLESS;
        } else {
            pivot(&tableau, row, column);
        }
    }
    free(tableau.cells);
    free(tableau.basic);
    free(tableau.outside);
    return finding;
}
