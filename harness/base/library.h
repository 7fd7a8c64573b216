// Binds functions from libraries that are opened at run time, since a machine may lack them.
#pragma once

#include <dlfcn.h>
#include <stdbool.h>
#include <string.h>

// Stores the symbol's address in the function pointer that `function` points to, or NULL if the
// symbol is missing.
static inline bool bind_symbol(void *library, const char *name, void *function) {
    const void *symbol = library ? dlsym(library, name) : NULL;
    memcpy(function, &symbol, sizeof symbol);
    return symbol != NULL;
}

// These declare and bind a struct member that has the name and type of a library function.
#define FUNCTION_MEMBER(name) __typeof__(name) *(name);
#define BIND_MEMBER(library, table, name) bind_symbol(library, #name, &(table)->name)
