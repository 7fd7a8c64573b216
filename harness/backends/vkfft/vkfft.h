// Offers VkFFT as an FFT library. It is compiled once for each back end that has it, and VkFFT's
// own macro VKFFT_BACKEND selects the back end.
#pragma once

#include "api/backend.h"

#ifdef VKFFT_BACKEND

extern const FftLibrary vkfft_library;
#define VKFFT_LIBRARY_IF_BUILT &vkfft_library,

ShortString vkfft_version(void);

#else

#define VKFFT_LIBRARY_IF_BUILT

static inline ShortString vkfft_version(void) {
    return (ShortString){"no VkFFT"};
}

#endif
