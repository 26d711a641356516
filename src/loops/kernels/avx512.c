#include "loops/kernels/kernel.h"

#ifdef LW_X86_VECTORS
#include "loops/kernels/instructions/avx512.h"

#include "loops/kernels/lanes.h"

#define KERNEL_NAME lw_avx512_kernel
#define INSTRUCTIONS LW_VECTOR_AVX512

#include "loops/kernels/body.h"
#endif
