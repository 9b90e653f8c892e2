/* Perhaps an int is too small? */
#include <stdio.h>

long list[100];

int main(void) {
    int n, count[1000] = {0}, any = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%ld", &list[i]);
        count[list[i]]++;
    }
    for (int i = 0; i < n; i++) {
        if (count[list[i]] > 1) {
            printf("%ld:%d\n", list[i], count[list[i]]);
            count[list[i]] = 0;
            any = 1;
        }
    }
    if (!any) printf("0\n");
    return 0;
}
