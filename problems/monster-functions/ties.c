/* Mistake: a monster beats its equal. */
#include <stdlib.h>

int random(int lb, int ub) { return rand() % (ub - lb + 1) + lb; }

int Beat(int atk1, int def1, int atk2, int def2) { return atk1 >= atk2 && def1 >= def2; }
