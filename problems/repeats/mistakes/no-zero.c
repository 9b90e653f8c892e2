/* Mistake: nothing is printed when no value repeats. */
#include <stdio.h>

int main(void) {
    int n, value, counts[100] = {0}, order[99], seen = 0;
    if (scanf("%d", &n) != 1) return 1;
    while (n-- > 0 && scanf("%d", &value) == 1)
        if (++counts[value] == 1) order[seen++] = value;
    for (int i = 0; i < seen; i++)
        if (counts[order[i]] > 1) printf("%d:%d\n", order[i], counts[order[i]]);
    return 0;
}
