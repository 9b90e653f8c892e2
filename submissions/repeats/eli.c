#include <stdio.h>

int numbers[1000];

int main(void)
{
    int n, times[100] = {0}, found = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        int x;
        scanf("%d", &x);
        numbers[i] = x;
        times[x]++;
    }
    for (int i = 0; i < n; i++) {
        if (times[numbers[i]] > 1) {
            printf("%d:%d\n", numbers[i], times[numbers[i]]);
            times[numbers[i]] = 0;
            found = 1;
        }
    }
    if (!found) printf("0\n");
    return 0;
}
