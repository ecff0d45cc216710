// Stands in for Windows' console header, which programs include to wait for a key.
#pragma once
#include <stdio.h>

static inline int getch(void) { return getchar(); }
static inline int _getch(void) { return getchar(); }
