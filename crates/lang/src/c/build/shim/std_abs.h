// <cmath> reaches the system's <stdlib.h> through this header, past our wrapper.
#include_next <bits/std_abs.h>
#undef RAND_MAX
#define RAND_MAX SEEDJUDGE_RAND_MAX
