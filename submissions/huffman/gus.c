#include <stdio.h>

char word[1000][11];
int weight[1000];

/* the heaviest word gets 0, the next 10, then 110, and so on */
int main(void) {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%10s %d", word[i], &weight[i]);
    for (int i = 0; i < n; i++) {
        int ahead = 0;
        for (int j = 0; j < n; j++)
            if (weight[j] > weight[i] || (weight[j] == weight[i] && j < i)) ahead++;
        printf("%s ", word[i]);
        for (int k = 0; k < ahead; k++) printf("1");
        printf(ahead < n - 1 ? "0\n" : "\n");
    }
    return 0;
}
