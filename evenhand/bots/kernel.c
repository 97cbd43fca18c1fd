/* The network's arithmetic, in whole numbers. kernel.py does the same, and explains it. */

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdint.h>

enum { WIDE = 64, NARROW = 32, SEATS = 16, OUTPUTS = NARROW + SEATS, MOST_ACTIVE = 4095 };

typedef struct {
    int32_t first_bias[WIDE], second[WIDE][WIDE], second_bias[WIDE];
    int32_t third[2 * WIDE][OUTPUTS], third_bias[OUTPUTS], move_bias[NARROW];
} Layers;

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

/* Lanes are numbers that are added and multiplied at once. MSVC has no such type. */
#ifdef __GNUC__
enum { LANES = 8 };
typedef int32_t Lanes __attribute__((vector_size(32), aligned(4), may_alias));
#define EACH(width) _Pragma("GCC unroll 8") for (int k = 0; k < (width) / LANES; k++)
#define WHERE(test) (test)
#else
enum { LANES = 1 };
typedef int32_t Lanes;
#define EACH(width) for (int k = 0; k < (width); k++)
#define WHERE(test) (-(test))
#endif

#define START(sums, bias, width) Lanes sums[(width) / LANES]; EACH(width) sums[k] = ((const Lanes *)(bias))[k]
#define ADD_ROW(sums, row, amount, width) EACH(width) sums[k] += (amount) * ((const Lanes *)(row))[k]
#define ACTIVATE(out, sums, shift, width) EACH(width) { \
        Lanes x = sums[k] >> (shift), over = WHERE(x > MOST_ACTIVE); \
        ((Lanes *)(out))[k] = (x & WHERE(x > 0) & ~over) | (MOST_ACTIVE & over); \
    }

VECTORISED static void judge_position(const Layers *layers, const int32_t *rows,
                                      const int64_t *entries, int64_t count, int32_t *out) {
    int32_t hidden[2 * WIDE], active[2 * WIDE + 1], found = 0;
    START(first, layers->first_bias, WIDE);
    for (int64_t n = 0; n < count; n++)
        ADD_ROW(first, rows + (entries[n] & 0xFFFFFFFF) * WIDE, (int32_t)(entries[n] >> 32), WIDE);
    ACTIVATE(hidden, first, 6, WIDE);
    for (int n = 0; n < WIDE; n++) active[found] = n, found += hidden[n] != 0;
    START(second, layers->second_bias, WIDE);
    for (int n = 0; n < found; n++) ADD_ROW(second, layers->second[active[n]], hidden[active[n]], WIDE);
    ACTIVATE(hidden + WIDE, second, 12, WIDE);
    for (int n = WIDE; n < 2 * WIDE; n++) active[found] = n, found += hidden[n] != 0;
    START(third, layers->third_bias, OUTPUTS);
    for (int n = 0; n < found; n++) ADD_ROW(third, layers->third[active[n]], hidden[active[n]], OUTPUTS);
    EACH(OUTPUTS) ((Lanes *)out)[k] = third[k] >> 10;
}

VECTORISED static int32_t judge_move(const Layers *layers, const int32_t *rows,
                                     const int64_t *entries, int64_t count, const int32_t *wants) {
    int32_t offers[NARROW], total = 0;
    START(sums, layers->move_bias, NARROW);
    for (int64_t n = 0; n < count; n++)
        ADD_ROW(sums, rows + (entries[n] & 0xFFFFFFFF) * NARROW, (int32_t)(entries[n] >> 32), NARROW);
    ACTIVATE(offers, sums, 6, NARROW);
    Lanes products = {0};
    EACH(NARROW) products += ((Lanes *)offers)[k] * ((const Lanes *)wants)[k];
    for (int k = 0; k < LANES; k++) total += ((int32_t *)&products)[k];
    return total >> 8;
}

/* The caller has given every feature its row, so no index can be out of range. */
static PyObject *forward(PyObject *self, PyObject *const *args, Py_ssize_t given) {
    Py_buffer views[6];
    int held = 0;
    PyObject *results = NULL;
    if (given != 9) return PyErr_Format(PyExc_TypeError, "forward takes 9 arguments");
    while (held < 6 && PyObject_GetBuffer(args[held], &views[held], PyBUF_SIMPLE) == 0) held++;
    Py_ssize_t count = 0, moves = 0, seats = 0;
    if (held == 6) {
        count = PyLong_AsSsize_t(args[6]);
        moves = PyLong_AsSsize_t(args[7]);
        seats = PyLong_AsSsize_t(args[8]);
        results = PyErr_Occurred() ? NULL : PyList_New(moves + seats);
    }
    if (results) {
        const int64_t *entries = views[4].buf, *ends = views[5].buf;
        int32_t out[OUTPUTS];
        judge_position(views[0].buf, views[1].buf, views[3].buf, count, out);
        for (Py_ssize_t n = 0; results && n < moves + seats; n++) {
            int64_t start = n && n < moves ? ends[n - 1] : 0;
            PyObject *result = PyLong_FromLong(
                n < moves ? judge_move(views[0].buf, views[2].buf, entries + start, ends[n] - start, out)
                          : out[NARROW + n - moves]);
            if (result) PyList_SET_ITEM(results, n, result);
            else Py_CLEAR(results);
        }
    }
    while (held) PyBuffer_Release(&views[--held]);
    return results;
}

static PyMethodDef methods[] = {{"forward", (PyCFunction)(void (*)(void))forward, METH_FASTCALL}, {NULL}};
static struct PyModuleDef module = {PyModuleDef_HEAD_INIT, "kernel", NULL, -1, methods};

PyMODINIT_FUNC PyInit_kernel(void) { return PyModule_Create(&module); }
