#include <stdio.h>
#include <stdlib.h>

#include "army.h"

int main(void) {
    int seed;
    if (scanf("%d", &seed) != 1) return 1;
    srand(seed);

    Army left = raise_army();
    Army right = raise_army();

    puts("Monster Battle");
    for (int i = 0; i < ARMY_SIZE; i++) {
        print_monster(&left, i);
        print_monster(&right, i);
        putchar('\n');
    }
    printf("%d %d \n", count_survivors(&left, &right), count_survivors(&right, &left));
    return 0;
}
