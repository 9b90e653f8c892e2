#include <stdlib.h>
#include "list.h"

struct node { int item; struct node *rest; };
struct List { struct node *head; int size; };

List *list_new(void) {
    List *l = malloc(sizeof *l);
    l->head = NULL;
    l->size = 0;
    return l;
}

void list_push(List *l, int value) {
    struct node *n = malloc(sizeof *n);
    n->item = value;
    n->rest = l->head;
    l->head = n;
    l->size++;
}

int list_pop(List *l) {
    struct node *n = l->head;
    int item = n->item;
    l->head = n->rest;
    l->size--;
    free(n);
    return item;
}

int list_length(const List *l) { return l->size; }

void list_free(List *l) {
    while (l->size > 0) list_pop(l);
    free(l);
}
