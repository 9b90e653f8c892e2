#include "list.h"

#include <stdlib.h>

struct List {
    struct Node *front;
};

List *list_new(void) { return calloc(1, sizeof(List)); }

/* Write the other functions of list.h here. */
