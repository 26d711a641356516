/* Logarithms by plain arithmetic, because C libraries round theirs differently. */
#ifndef LW_DESIGN_DIFFICULTY_BITS_H
#define LW_DESIGN_DIFFICULTY_BITS_H

#include <math.h>

enum { LW_BIT_PLACES = 12 };

/* log2 of a number above 0, rounded down to a multiple of 2^-LW_BIT_PLACES. */
static inline double lw_bits(double number) {
    int exponent;
    double mantissa = 2 * frexp(number, &exponent);
    double bits = exponent - 1;
    for (int place = 1; place <= LW_BIT_PLACES; place++) {
        mantissa *= mantissa;
        if (mantissa >= 2) {
            mantissa /= 2;
            bits += ldexp(1, -place);
        }
    }
    return bits;
}

/* 2 to the power of `bits`, which are 0 or more. */
static inline double lw_from_bits(double bits) {
    int whole = (int)bits;
    double number = ldexp(1, whole);
    double root = 2;
    int fraction = (int)ldexp(bits - whole, LW_BIT_PLACES);
    for (int place = LW_BIT_PLACES; place-- > 0;) {
        root = sqrt(root);
        number *= fraction >> place & 1 ? root : 1;
    }
    return number;
}

#endif
