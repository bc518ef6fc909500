# The address of a numpy array's first item, once its type and layout are checked. It is good while the array lives.
# These stand in for typed memoryviews, whose syntax mypy rejects and whose support code takes long to compile.

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_FORMAT, PyBuffer_Release, PyObject_GetBuffer
from libc.string cimport strchr

cdef inline void* _first_item(array, const char* formats, Py_ssize_t size) except? NULL:
    cdef Py_buffer view
    if array is None:
        return NULL
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS | PyBUF_FORMAT)
    cdef void* first = view.buf
    cdef bint fits = view.itemsize == size and strchr(formats, view.format[0]) != NULL
    PyBuffer_Release(&view)
    if not fits:
        raise TypeError(f"a loop was given an array of {array.dtype}, which is not the type that it reads")
    return first

cdef inline signed char* int8s(array) except? NULL: return <signed char*>_first_item(array, b"b", 1)
cdef inline unsigned char* uint8s(array) except? NULL: return <unsigned char*>_first_item(array, b"B?", 1)
cdef inline short* int16s(array) except? NULL: return <short*>_first_item(array, b"h", 2)
cdef inline unsigned short* uint16s(array) except? NULL: return <unsigned short*>_first_item(array, b"H", 2)
cdef inline int* int32s(array) except? NULL: return <int*>_first_item(array, b"il", 4)
cdef inline unsigned int* uint32s(array) except? NULL: return <unsigned int*>_first_item(array, b"IL", 4)
cdef inline long long* int64s(array) except? NULL: return <long long*>_first_item(array, b"lq", 8)
cdef inline unsigned long long* uint64s(array) except? NULL: return <unsigned long long*>_first_item(array, b"LQ", 8)
cdef inline float* float32s(array) except? NULL: return <float*>_first_item(array, b"f", 4)
cdef inline double* float64s(array) except? NULL: return <double*>_first_item(array, b"d", 8)

# Item types for C arrays, as in `cython.declare(uint8[256])`. To mypy, `cython.uchar[256]` would subscript an int.
ctypedef signed char int8
ctypedef unsigned char uint8
ctypedef short int16
ctypedef unsigned short uint16
ctypedef int int32
ctypedef unsigned int uint32
ctypedef long long int64
ctypedef unsigned long long uint64
ctypedef float float32
ctypedef double float64
ctypedef void* address
ctypedef float* row_address

cdef inline unsigned char* aligned(unsigned char* bytes) noexcept nogil:
    # The first address on a cache line, at most 63 bytes on.
    return bytes + (-<size_t>bytes & 63)

cdef extern from *:
    int lowest_bit "__builtin_ctzll"(unsigned long long bits) noexcept nogil
    void prefetch "__builtin_prefetch"(const void* item) noexcept nogil
