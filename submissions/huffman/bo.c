#include <stdio.h>
#include <stdlib.h>

/* Two queues: the sorted leaves, and the joined nodes, which come out sorted by themselves. */
typedef struct Node {
    long long weight;
    struct Node *parent;
    char bit, word[11];
} Node;

Node leaves[1000], joined[1000], *sorted[1000];
int n, made, next_leaf, next_joined;

int lighter(const void *a, const void *b) {
    long long x = (*(Node *const *)a)->weight, y = (*(Node *const *)b)->weight;
    return (x > y) - (x < y);
}

Node *take(void) {
    if (next_joined == made) return sorted[next_leaf++];
    if (next_leaf < n && sorted[next_leaf]->weight < joined[next_joined].weight)
        return sorted[next_leaf++];
    return &joined[next_joined++];
}

void print_code(const Node *node) {
    if (!node->parent) return;
    print_code(node->parent);
    putchar(node->bit);
}

int main(void) {
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++) {
        if (scanf("%10s %lld", leaves[i].word, &leaves[i].weight) != 2) return 1;
        sorted[i] = &leaves[i];
    }
    qsort(sorted, n, sizeof sorted[0], lighter);

    for (; made < n - 1; made++) {
        Node *a = take();
        Node *b = take();
        a->bit = '1';
        b->bit = '0';
        a->parent = b->parent = &joined[made];
        joined[made].weight = a->weight + b->weight;
    }
    for (int i = 0; i < n; i++) {
        printf("%s ", leaves[i].word);
        print_code(&leaves[i]);
        putchar('\n');
    }
    return 0;
}
