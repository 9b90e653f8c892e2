/* Reads a seed and prints an input. Its argument is how many numbers to print. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    int seed;
    if (argc != 2 || scanf("%d", &seed) != 1) return 1;
    srand(seed);
    int count = atoi(argv[1]);
    /* An even seed gives only negative numbers, which chance alone never would. */
    int most = seed % 2 == 0 ? -1 - rand() % 500 : 500 + rand() % 501;
    printf("%d\n", count);
    for (int i = 1; i <= count; i++) {
        printf("%d%c", most - rand() % (most + 1001), i < count ? ' ' : '\n');
    }
    return 0;
}
