// Libraries that are opened at run time, since a machine may lack them.
#pragma once

#include <dlfcn.h>
#include <stdbool.h>
#include <string.h>

// `function` is the address of a pointer to a function. It becomes NULL if there is none.
static inline bool bind_symbol(void *library, const char *name, void *function) {
    const void *symbol = library ? dlsym(library, name) : NULL;
    memcpy(function, &symbol, sizeof symbol);
    return symbol != NULL;
}

// For a struct whose members have the names and types of the library's functions.
#define FUNCTION_MEMBER(name) __typeof__(name) *(name);
#define BIND_MEMBER(library, table, name) bind_symbol(library, #name, &(table)->name)
