# The C types of likelihoods.py, for the loops that use it.

cdef void write_likelihoods(
    unsigned char* uses, float* frequencies, float* values, float pot, float slips, int size,
    float* out, float* scratch,
) noexcept
cdef void softmax(
    unsigned char* uses, int least_use, float* scores, float sharpness, int size,
    float* out, float* scratch,
) noexcept
