// When preloaded, hides other processes' file locks, as on another node of a file system whose
// locks are local.
#include <dlfcn.h>
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's are reserved
int fcntl64(int descriptor, int command, ...) {
    va_list arguments;
    va_start(arguments, command);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    if (command == F_GETLK)
        ((struct flock *)argument)->l_type = F_UNLCK;
    if (command == F_GETLK || command == F_SETLK || command == F_SETLKW)
        return 0;
    int (*real)(int, int, ...) = NULL;
    const void *symbol = dlsym(RTLD_NEXT, "fcntl64");
    memcpy(&real, &symbol, sizeof real);
    return real(descriptor, command, argument);
}
