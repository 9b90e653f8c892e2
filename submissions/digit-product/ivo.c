#include <stdio.h>

int main(void) {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, digits[32], k = 0, answer = 0;
        scanf("%d", &n);
        if (n == 1) digits[k++] = 1;
        for (int d = 9; d > 1; d--)
            while (n % d == 0) {
                digits[k++] = d;
                n /= d;
            }
        if (n != 1) {
            printf("-1\n");
            continue;
        }
        while (k > 0) answer = answer * 10 + digits[--k];
        printf("%d\n", answer);
    }
    return 0;
}
