#include <stdio.h>

int main(void) {
    char answer[8], guess[8];
    scanf("%7s", answer);
    while (scanf("%7s", guess) == 1) {
        int a = 0, b = 0;
        for (int i = 0; i < 4; i++)
            for (int j = 0; j < 4; j++)
                if (answer[i] == guess[j]) {
                    if (i == j) a++;
                    else b++;
                }
        printf("%dA%dB\n", a, b);
        if (a == 4) break; /* game over */
    }
    return 0;
}
