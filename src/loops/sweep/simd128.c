#include "loops/sweep/sweep.h"

#ifdef LW_SIMD128
#include "loops/kernels/instructions/simd128.h"

#include "loops/sweep/narrow.h"

#define SWEEP_NAME lw_simd128_sweep
#include "loops/sweep/body.h"
#endif
