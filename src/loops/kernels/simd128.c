#include "loops/kernels/kernel.h"

#ifdef LW_SIMD128
#include "loops/kernels/instructions/simd128.h"

#include "loops/kernels/lanes.h"

#define KERNEL_NAME lw_simd128_kernel
#define INSTRUCTIONS LW_VECTOR_SIMD128

#include "loops/kernels/body.h"
#endif
