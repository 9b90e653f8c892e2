/* Mistake: the words are numbered in binary, whatever their weights. */
#include <stdio.h>

int main(void) {
    int n, length = 1;
    char word[11];
    if (scanf("%d", &n) != 1) return 1;
    while (1 << length < n) length++;
    for (int i = 0; i < n && scanf("%10s %*d", word) == 1; i++) {
        printf("%s ", word);
        for (int bit = length - 1; bit >= 0; bit--) putchar('0' + (i >> bit & 1));
        putchar('\n');
    }
    return 0;
}
