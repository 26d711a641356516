#include "loops/sweep/sweep.h"

#ifdef LW_X86_VECTORS
#include "loops/kernels/instructions/avx2.h"

#include "loops/sweep/narrow.h"

#define SWEEP_NAME lw_avx2_sweep
#include "loops/sweep/body.h"
#endif
