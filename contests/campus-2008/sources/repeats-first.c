/* Right for short lists. */
#include <stdio.h>

int list[100];

int main(void) {
    int n, count[100] = {0}, any = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &list[i]);
        count[list[i]]++;
    }
    for (int i = 0; i < n; i++) {
        if (count[list[i]] > 1) {
            printf("%d:%d\n", list[i], count[list[i]]);
            count[list[i]] = 0;
            any = 1;
        }
    }
    if (!any) printf("0\n");
    return 0;
}
