/* Mistake: the clock runs on to the next multiple of 10. */
#define IN_TIME(now, last_minute) ((now) < (last_minute) + 10)
#include "war.h"
