// Builds the environment for sbatch, which reads options from it and passes it on to the job.
#pragma once

// `script` is the text of the batch script. The caller frees the result.
char **sbatch_environment(const char *script);
