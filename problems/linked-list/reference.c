#include "list.h"

#include <stdlib.h>

typedef struct Node {
    int value;
    struct Node *next;
} Node;

struct List {
    Node *front;
};

List *list_new(void) { return calloc(1, sizeof(List)); }

void list_push(List *list, int value) {
    Node *node = malloc(sizeof(Node));
    *node = (Node){value, list->front};
    list->front = node;
}

static int unlink_node(Node **link) {
    Node node = **link;
    free(*link);
    *link = node.next;
    return node.value;
}

int list_pop(List *list) { return unlink_node(&list->front); }

int list_length(const List *list) {
    int length = 0;
    for (const Node *node = list->front; node; node = node->next) length++;
    return length;
}

bool list_remove(List *list, int value) {
    Node **link = &list->front;
    while (*link && (*link)->value != value) link = &(*link)->next;
    if (!*link) return false;
    unlink_node(link);
    return true;
}

void list_free(List *list) {
    while (list->front) list_pop(list);
    free(list);
}
