// Stands in for Windows' main header, which programs include for its clocks.
#pragma once
#include <stdlib.h>
#include <time.h>

typedef int BOOL;
typedef unsigned DWORD;
typedef long long LONGLONG;
typedef union {
  LONGLONG QuadPart;
} LARGE_INTEGER;

static inline BOOL QueryPerformanceFrequency(LARGE_INTEGER* frequency) { return frequency->QuadPart = 1000000000, 1; }

static inline BOOL QueryPerformanceCounter(LARGE_INTEGER* count) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return count->QuadPart = now.tv_sec * 1000000000LL + now.tv_nsec, 1;
}

static inline DWORD GetTickCount(void) {
  LARGE_INTEGER now;
  return QueryPerformanceCounter(&now), (DWORD)(now.QuadPart / 1000000);
}

#define CP_UTF8 65001
static inline BOOL SetConsoleOutputCP(unsigned page) { return (void)page, 1; }
static inline void Sleep(DWORD milliseconds) { (void)milliseconds; }
