#include <stdio.h>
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

bool list_remove(List *l, int value) {
    struct node *before = NULL, *n = l->head;
    while (n != NULL && n->item != value) {
        before = n;
        n = n->rest;
    }
    if (n == NULL) return false;
    if (before) before->rest = n->rest;
    else l->head = n->rest;
    l->size--;
    free(n);
    return true;
}

void list_free(List *l) {
    while (l->size > 0) list_pop(l);
    free(l);
}

int main(void) {
    List *l = list_new();
    list_push(l, 1);
    printf("my own test: %d\n", list_pop(l));
}
