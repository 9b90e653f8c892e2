/* Mistake: a flag goes up only where there is none. */
#define MAY_RAISE(side, flag) ((flag) == NOBODY)
#include "war.h"
