#include <stdio.h>

int list[100000];

int main(void) {
    int n, any = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%d", &list[i]) != 1) return 1;

    /* Count a value and cross out its copies, so that the inner loop runs at most 99 times. */
    for (int i = 0; i < n; i++) {
        if (list[i] == 0) continue;
        int count = 1;
        for (int j = i + 1; j < n; j++) {
            if (list[j] == list[i]) {
                list[j] = 0;
                count++;
            }
        }
        if (count > 1) {
            printf("%d:%d\n", list[i], count);
            any = 1;
        }
    }
    if (!any) printf("0\n");
    return 0;
}
