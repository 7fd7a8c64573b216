// Declares gpuvet's version, which the build defines.
#pragma once

// The release, and the commit where the build knew it: "0.2.0+1a2b3c4".
extern const char gpuvet_version[];
