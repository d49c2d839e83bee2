// Charges for the C library's mathematics, in the files that include this after their other headers.
#pragma once

#include "lwork.h"

#include <math.h>

// Its time grows with the gap between the exponents.
inline double luaW_fmod(double a, double b)
{
    int above = 0, below = 0;
    frexp(a, &above);
    frexp(b, &below);
    luaW_add(30 + (above > below ? 5 * (above - below) : 0));
    return fmod(a, b);
}

// A large angle takes long to reduce.
inline double luaW_angle(double radians)
{
    luaW_add(fabs(radians) < 1e6 ? 15 : 120);
    return radians;
}

#define fmod(a, b) luaW_fmod(a, b)
#define sin(x) sin(luaW_angle(x))
#define cos(x) cos(luaW_angle(x))
#define tan(x) tan(luaW_angle(x))

#define LUAW_COSTLY(call) (luaW_add(25), call)
#define acos(x) LUAW_COSTLY(acos(x))
#define asin(x) LUAW_COSTLY(asin(x))
#define atan(x) LUAW_COSTLY(atan(x))
#define atan2(y, x) LUAW_COSTLY(atan2(y, x))
#define cosh(x) LUAW_COSTLY(cosh(x))
#define sinh(x) LUAW_COSTLY(sinh(x))
#define tanh(x) LUAW_COSTLY(tanh(x))
#define exp(x) LUAW_COSTLY(exp(x))
#define log(x) LUAW_COSTLY(log(x))
#define log2(x) LUAW_COSTLY(log2(x))
#define log10(x) LUAW_COSTLY(log10(x))
#define pow(x, y) LUAW_COSTLY(pow(x, y))
