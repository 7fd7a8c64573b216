// Matrix products through CLBlast, which is opened only when it is needed: an install may lack it.
#pragma once

#include "backends/opencl/session.h"

#if __has_include(<clblast_c.h>)
#define HAS_CLBLAST
#define CLBLAST_LIBRARY_IF_BUILT &clblast_library,
extern const GemmLibrary clblast_library;
#else
#define CLBLAST_LIBRARY_IF_BUILT
#endif
