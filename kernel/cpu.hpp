// What this processor can run.
#pragma once

#if defined(_MSC_VER) && defined(_M_X64)
#include <intrin.h>
#endif

namespace outflank {

// Whether the processor and the operating system support all that the AVX2 build is compiled for.
inline bool supports_avx2() {
#if defined(_MSC_VER) && defined(_M_X64)
    constexpr int saves_avx_state = 3 << 27, avx2_and_bmi = 1 << 3 | 1 << 5 | 1 << 8;
    int registers[4];
    __cpuid(registers, 1);
    if ((registers[2] & saves_avx_state) != saves_avx_state || (_xgetbv(0) & 6) != 6) return false;
    __cpuidex(registers, 7, 0);
    return (registers[1] & avx2_and_bmi) == avx2_and_bmi;
#elif defined(__x86_64__)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

}  // namespace outflank
