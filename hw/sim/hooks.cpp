// Replaces Verilator's handling of run-time warnings, for every model.
#include <cstdio>
#include <cstdlib>
#include <cstring>

// Verilator would carry on without a memory file, and the core would merely seem wrong.
void vl_warn(const char* file, int line, const char*, const char* message) {
  printf("%s:%d: %s\n", file, line, message);
  if (strstr(message, "file not found")) exit(3);
}
