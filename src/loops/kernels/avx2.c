#include "loops/kernels/kernel.h"

#ifdef LW_X86_VECTORS
#include "loops/kernels/instructions/avx2.h"

#include "loops/kernels/lanes.h"

#define KERNEL_NAME lw_avx2_kernel
#define INSTRUCTIONS LW_VECTOR_AVX2

#include "loops/kernels/body.h"
#endif
