// Stands in for the header of this name in the CUDA samples. Programs count on the standard headers that it includes.
#pragma once
#include <assert.h>
#include <math.h>

#include <algorithm>
#include <iostream>
#include <vector>

#include "helper_string.h"
#include "helper_timer.h"

// Passes if no element is off by more than `epsilon` or, given a `threshold`, if fewer than that share of them are.
template <class T, class Tolerance>
bool compareData(const T* reference, const T* data, unsigned length, Tolerance epsilon, float threshold) {
  unsigned misses = 0;
  for (unsigned i = 0; i < length; i++) misses += !(fabs(double(reference[i]) - double(data[i])) <= epsilon);
  return misses == 0 || misses < length * threshold;
}

// Passes if the error's Euclidean norm, relative to the reference's, is below `epsilon`.
inline bool sdkCompareL2fe(const float* reference, const float* data, unsigned length, float epsilon) {
  double error = 0, size = 0;
  for (unsigned i = 0; i < length; i++) error += pow(reference[i] - data[i], 2), size += pow(reference[i], 2);
  return sqrt(error / size) < epsilon;
}
