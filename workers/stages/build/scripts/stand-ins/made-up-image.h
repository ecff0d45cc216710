// The image that our stand-ins for image libraries load, whatever file is asked for. They decode no format.
#pragma once
#include <stdio.h>
#include <stdlib.h>

enum { warpgradeImageSide = 64 };

// The caller frees it.
static inline unsigned char* warpgradeMakeUpImage(int channels) {
  // The recorder notes a file that cannot be opened, so no failure on this image is blamed on the student.
  FILE* absent = fopen("/warpgrade-made-up-image", "rb");
  if (absent) fclose(absent);
  int bytes = warpgradeImageSide * warpgradeImageSide * channels;
  unsigned char* pixels = (unsigned char*)malloc(bytes);
  for (int i = 0; i < bytes; i++) pixels[i] = (unsigned char)(i * 7 % 251);
  return pixels;
}
