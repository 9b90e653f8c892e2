/* Mistake: a reward needs more than 8 elements. */
#define CAN_REWARD(elements) ((elements) > 8)
#include "war.h"
