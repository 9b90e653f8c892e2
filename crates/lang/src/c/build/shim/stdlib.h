/* Found before the system's <stdlib.h>. It frees the name `random` for a program that defines
   its own, and gives RAND_MAX the value that goes with the problem's rand(). */
#ifdef SEEDJUDGE_OWN_RANDOM
#pragma push_macro("random")
#undef random
#define random seedjudge_posix_random
#endif
#include_next <stdlib.h>
#ifdef SEEDJUDGE_OWN_RANDOM
#pragma pop_macro("random")
#endif
#undef RAND_MAX
#define RAND_MAX SEEDJUDGE_RAND_MAX
