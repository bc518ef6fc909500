# The part of Cython's pure-Python mode that the loops use. Cython's own types know no pointer arithmetic or arrays.

import builtins
from collections.abc import Callable
from typing import Annotated, Any, Generic, Self, TypeAlias, TypeVar, overload

_T = TypeVar("_T")

class pointer(Generic[_T]):
    def __getitem__(self, index: builtins.int) -> _T: ...
    def __setitem__(self, index: builtins.int, item: _T) -> None: ...
    def __add__(self, items: builtins.int) -> Self: ...
    def __sub__(self, items: builtins.int) -> Self: ...

const: TypeAlias = Annotated[_T, "const"]
restrict: TypeAlias = Annotated[_T, "restrict"]
NULL: pointer[Any]

void: TypeAlias = None
bint: TypeAlias = builtins.int
schar: TypeAlias = builtins.int
uchar: TypeAlias = builtins.int
short: TypeAlias = builtins.int
ushort: TypeAlias = builtins.int
int: TypeAlias = builtins.int
uint: TypeAlias = builtins.int
longlong: TypeAlias = builtins.int
ulonglong: TypeAlias = builtins.int
Py_ssize_t: TypeAlias = builtins.int
float: TypeAlias = builtins.float
double: TypeAlias = builtins.float

p_void: TypeAlias = pointer[Any]
p_schar: TypeAlias = pointer[schar]
p_uchar: TypeAlias = pointer[uchar]
p_short: TypeAlias = pointer[short]
p_ushort: TypeAlias = pointer[ushort]
p_int: TypeAlias = pointer[int]
p_uint: TypeAlias = pointer[uint]
p_longlong: TypeAlias = pointer[longlong]
p_ulonglong: TypeAlias = pointer[ulonglong]
p_float: TypeAlias = pointer[float]
p_double: TypeAlias = pointer[double]

def cfunc(function: _T) -> _T: ...
def inline(function: _T) -> _T: ...
def cclass(cls: _T) -> _T: ...
def final(cls: _T) -> _T: ...
def exceptval(*, check: bool) -> Callable[[_T], _T]: ...
@overload
def declare(kind: type[_T], value: _T = ...) -> _T: ...
@overload
def declare(kind: object, value: _T) -> _T: ...
@overload
def declare(kind: type[object], *, visibility: str) -> Any: ...
def cast(kind: type[_T], value: object) -> _T: ...
def address(variable: _T) -> pointer[_T]: ...
def sizeof(kind: object) -> builtins.int: ...
def unlikely(condition: _T) -> _T: ...

class _NoGil:
    def __call__(self, function: _T) -> _T: ...
    def __enter__(self) -> None: ...
    def __exit__(self, *error: object) -> None: ...

nogil: _NoGil
