// Stands in for the header of this name in the CUDA samples: options written as -name or --name=value.
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <fstream>
#include <string>

#ifndef EXIT_WAIVED
#define EXIT_WAIVED 2
#endif
#define SPRINTF sprintf
#define STRCASECMP strcasecmp
#define STRNCASECMP strncasecmp

// The value of the last option of that name: empty if it has none, and null if there is no such option.
inline const char* commandLineValue(int argc, const char** argv, const char* name) {
  const size_t length = strcspn(name, "=");
  for (int i = argc - 1; i > 0; i--) {
    const char* option = argv[i] + strspn(argv[i], "-");
    if (strcspn(option, "=") == length && !strncasecmp(option, name, length))
      return option + length + (option[length] == '=');
  }
  return NULL;
}

inline bool checkCmdLineFlag(int argc, const char** argv, const char* name) {
  return commandLineValue(argc, argv, name) != NULL;
}

inline int getCmdLineArgumentInt(int argc, const char** argv, const char* name) {
  const char* value = commandLineValue(argc, argv, name);
  return value ? atoi(value) : 0;
}

inline float getCmdLineArgumentFloat(int argc, const char** argv, const char* name) {
  const char* value = commandLineValue(argc, argv, name);
  return value ? atof(value) : 0;
}

inline bool getCmdLineArgumentString(int argc, const char** argv, const char* name, char** value) {
  *value = const_cast<char*>(commandLineValue(argc, argv, name));
  return *value != NULL;
}
