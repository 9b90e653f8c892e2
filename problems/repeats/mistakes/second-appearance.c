/* Mistake: a value is listed when it is seen for the second time. */
#include <stdio.h>

int main(void) {
    int n, value, counts[100] = {0}, order[99], repeated = 0;
    if (scanf("%d", &n) != 1) return 1;
    while (n-- > 0 && scanf("%d", &value) == 1)
        if (++counts[value] == 2) order[repeated++] = value;
    for (int i = 0; i < repeated; i++) printf("%d:%d\n", order[i], counts[order[i]]);
    if (repeated == 0) puts("0");
    return 0;
}
