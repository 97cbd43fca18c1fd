/* Quick ways through the commonest calls to mypyc's runtime. c_edits.py puts them to use. */

static inline PyObject *quick_borrow(PyObject *list, int64_t index) {
    if (likely((uint64_t)index < (uint64_t)PyList_GET_SIZE(list)))
        return PyList_GET_ITEM(list, index);
    return CPyList_GetItemInt64Borrow(list, index);
}

static inline PyObject *quick_item(PyObject *list, int64_t index) {
    return Py_XNewRef(quick_borrow(list, index));
}

#ifdef VEC_I64_BUF
static inline VecI64 quick_append(VecI64 vec, int64_t item) {
    /* A hand or a pile would otherwise move house four times on its way to this size. */
    if (unlikely(!vec.items) && (vec = VecI64Api.alloc(0, 12)).len < 0)
        return vec;
    if (unlikely(vec.len == Py_SIZE(VEC_I64_BUF(vec))))
        return VecI64Api.append(vec, item);
    vec.items[vec.len++] = item;
    return vec;
}

static inline VecI64PopResult quick_pop(VecI64 vec, int64_t index) {
    int64_t place = index < 0 ? index + vec.len : index;
    if (unlikely((uint64_t)place >= (uint64_t)vec.len))
        return VecI64Api.pop(vec, index);
    int64_t item = vec.items[place];
    if (place < --vec.len)
        memmove(vec.items + place, vec.items + place + 1, (vec.len - place) * sizeof item);
    return (VecI64PopResult){vec, item};
}
#endif
