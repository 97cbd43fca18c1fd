"""Edits the C that mypyc writes, so that the rules can stay plain and still run fast.

Each edit looks for the text of the pinned mypyc, and changes nothing where it finds none. None
changes what a correct program does, and none knows an attribute's name. docs/architecture.md gives
what each is worth.
"""

import os
import re
from collections.abc import Callable
from pathlib import Path

from evenhand.builds import C_EDITS

FUNCTION = re.compile(
    r"^(\w[^\n;(]*?)\b((?:inline_)?CPyDef_\w+)(\([^\n]*\)) \{\n(.*?)^\}\n", re.M | re.S
)
CALL = re.compile(r"(?<== )(?:exports_\w+\.)?(CPyDef_\w+)\(")
END_OF_INCLUDES = '#include "__native_internal_unit.h"\n'
SMALL_MODULES = (
    "actions", "bits", "bot", "log", "numbering", "pile", "script", "state", "streams", "zones",
)  # fmt: skip
CORE_FUNCTION = re.compile(rf"CPyDef_evenhand___(engine|onefile)___({'|'.join(SMALL_MODULES)})___")
MOST_LINES_INLINED = 260
# A line of a traceback needs some dict for its globals. A module's is null until it is imported.
ANY_GLOBALS = "PyEval_GetBuiltins()"

SHORTCUTS = {
    "CPyList_GetItemInt64": "quick_item",
    "CPyList_GetItemInt64Borrow": "quick_borrow",
    "VecI64Api.append": "quick_append",
    "VecI64Api.pop": "quick_pop",
}

NUMBERS = {"char", "double", "int32_t", "int64_t", "uint8_t", "uint32_t", "CPyPtr"}
REFERENCES = {"PyObject *", "VecI64", "VecFloat", "VecT"}
LOCAL = re.compile(r"^    (?!return )(\w+(?: \*)?) ?(cpy_r_\w+);$", re.M)
PARAMETER = re.compile(r"(\w+(?: \*)?) ?(cpy_r_\w+)")
COUNTING = r"(?:CPy_X?(?:INCREF|DECREF|DecRef)(?:_NO_IMM)?|VEC_(?:I64|FLOAT|T)_(?:INC|DEC)REF)"
# These make no object and free none, unless it is to raise an error, which ends the function.
HARMLESS = re.compile(
    rf"{COUNTING}|if|offsetof|likely|unlikely|Py_TYPE|PyObject_TypeCheck|CPyList_GetItemInt64(Borrow)?"
    r"|CPyInt64_(Divide|Remainder)|fabs|CPy_(AddTraceback|AttributeError|TypeErrorTraceback)"
    r"|CPy_Unreachable|PyErr_(Occurred|SetNone|SetString)|PyEval_GetBuiltins"
)

HINTS = """
#include <Python.h>
#ifdef __GNUC__
PyAPI_FUNC(PyObject *) PyErr_Occurred(void) __attribute__((pure));
PyAPI_FUNC(void) PyErr_SetNone(PyObject *) __attribute__((cold));
PyAPI_FUNC(void) PyErr_SetString(PyObject *, const char *) __attribute__((cold));
void CPy_AddTraceback(const char *, const char *, int, PyObject *) __attribute__((cold));
#endif
"""
SELDOM_RUN = """
#ifdef __clang__
#define SELDOM_RUN __attribute__((optnone, noinline))
#elif defined(__GNUC__)
#define SELDOM_RUN __attribute__((optimize("O0", "fp-contract=off")))
#else
#define SELDOM_RUN
#endif
"""


def hint_at_branches(text: str) -> str:
    """Tell the C compiler that errors are rare, and indices good."""
    test = r"^(    (\w+) = \(uint64_t\)\w+ < \(uint64_t\)\w+;\n    if \()\2\)"
    return HINTS + re.sub(test, r"\1likely(\2))", text, flags=re.M)


def cast_to_float(text: str) -> str:
    """mypyc takes `float` of an `i64` by way of a Python int. A cast gives the same number."""
    detour = re.compile(
        r"CPyTagged_FromInt64\((\w+)\)(;\n(?:.*\n){9,11}?    \w+ =) CPyFloat_FromTagged\((\w+)\);\n"
        r"    CPyTagged_DECREF\(\3\);\n(    \w+ =) \w+ == -113.0;"
    )

    def cast(found: re.Match[str]) -> str:
        if f" = {found[1]} << 1;\n    {found[3]} = " not in found[2]:
            return found[0]
        return f"0{found[2]} (double){found[1]};\n{found[4]} 0;"

    return detour.sub(cast, text)


def inline_the_core(text: str, core: str) -> str:
    """Give a library its own copies of the core's small functions, for the C compiler to inline."""
    table = "" if text == core else "exports_evenhand___unit."
    copies = {}
    for returns, name, parameters, body in FUNCTION.findall(core):
        if not CORE_FUNCTION.match(name) or body.count("\n") > MOST_LINES_INLINED:
            continue
        body = re.sub(r"CPyStatic_\w+___globals(?=[,)].*;\n +goto )", ANY_GLOBALS, body)
        if not re.search(r"CPyStatic|CPyType_|CPyModule_|_setup\(", body):
            body = CALL.sub(rf"{table}\1(", body)
            copies[name] = (f"static inline {returns}inline_{name}{parameters}", body)
    declared = "".join(f"{head};\n" for head, _ in copies.values())
    defined = "".join(f"{head} {{\n{body}}}\n" for head, body in copies.values())
    text = text.replace(END_OF_INCLUDES, END_OF_INCLUDES + declared, 1) + defined
    return CALL.sub(lambda call: f"inline_{call[1]}(" if call[1] in copies else call[0], text)


def _only_stores_numbers(returns: str, parameters: str, body: str) -> bool:
    kinds = {name: kind for kind, name in PARAMETER.findall(parameters) + LOCAL.findall(body)}
    stored = re.findall(r"^ +(?:\(\(.*->\w+|\*.*|CPyStatic_\w+) = (.*);$", body, re.M)
    return (
        returns.split()[-1] in NUMBERS
        and set(re.findall(r"cpy_r_\w+", body)) <= kinds.keys()
        and set(kinds.values()) <= NUMBERS | REFERENCES | {"CPyTagged"}
        and all(
            kinds.get(value) in NUMBERS or re.fullmatch(r"[-\d.e+]+", value) for value in stored
        )
    )


def borrow_where_safe(text: str) -> str:
    """Drop the counting of references from the functions in which no object can be freed.

    Such a function stores and returns only numbers, and calls only others of its kind. All that
    it can reach is kept alive by its caller, so every count that it raises, it lowers again.
    """
    calls = {
        name: {
            called
            for called in re.findall(r"(\w+) ?\(", re.sub(r'".*"', "", body))
            if not HARMLESS.fullmatch(called)
        }
        for returns, name, parameters, body in FUNCTION.findall(text)
        if _only_stores_numbers(returns, parameters, body)
    }
    while unsafe := [name for name, called in calls.items() if not called <= calls.keys()]:
        for name in unsafe:
            del calls[name]

    def borrowing(function: re.Match[str]) -> str:
        if function[2] not in calls:
            return function[0]
        bare = re.sub(rf"^ +{COUNTING}\(cpy_r_\w+\);\n", "", function[0], flags=re.M)
        return bare.replace("CPyList_GetItemInt64(", "CPyList_GetItemInt64Borrow(")

    return FUNCTION.sub(borrowing, text)


def take_shortcuts(text: str) -> str:
    for call, shortcut in SHORTCUTS.items():
        text = text.replace(f"= {call}(", f"= {shortcut}(")
    header = Path(__file__).with_name("shortcuts.h").read_text("utf-8")
    return text.replace(END_OF_INCLUDES, END_OF_INCLUDES + header, 1)


def spare_the_seldom_run(text: str) -> str:
    """Most of the C serves calls from Python, or runs at import. Not optimising it saves time.

    But a designer's own Python calls the adapter's state at every move.
    """
    wrapper = r"PyObject \*CPyPy_(?!\w+___PluginState___)\w+\("
    seldom = rf"{wrapper}|char CPyDef_\w+__top_level__\(|int CPyExec_\w+\("
    return SELDOM_RUN + re.sub(rf"^(?=(?:{seldom}).*\{{$)", "SELDOM_RUN ", text, flags=re.M)


def edit(text: str, core: str) -> str:
    """`text` is the C of one library, and `core` that of the engine."""
    edits: dict[str, Callable[[str], str]] = {
        "inline": lambda text: inline_the_core(text, core),
        "hints": hint_at_branches,
        "cast": cast_to_float,
        "borrow": borrow_where_safe,
        "shortcuts": take_shortcuts,
        "seldom": spare_the_seldom_run,
    }
    wanted = os.environ.get(C_EDITS, "")
    for name, make in edits.items():
        if wanted in ("", "1") or name in wanted.split(","):
            text = make(text)
    return text
