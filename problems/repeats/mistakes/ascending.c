/* Mistake: the values are listed from small to large. */
#include <stdio.h>

int main(void) {
    int n, value, counts[100] = {0}, printed = 0;
    if (scanf("%d", &n) != 1) return 1;
    while (n-- > 0 && scanf("%d", &value) == 1) counts[value]++;
    for (value = 1; value <= 99; value++) {
        if (counts[value] < 2) continue;
        printf("%d:%d\n", value, counts[value]);
        printed = 1;
    }
    if (!printed) puts("0");
    return 0;
}
