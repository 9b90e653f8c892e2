/* Mistake: only secrets from 1000 up are considered. */
#include <stdio.h>

static char ruled_out[10000];

/* Ten for each digit of `a` in the same place in `b`, and one for each in another place. */
static int compare(int a, int b) {
    int score = 0;
    for (int i = 1; i <= 1000; i *= 10)
        for (int j = 1; j <= 1000; j *= 10)
            if (a / i % 10 == b / j % 10) score += i == j ? 10 : 1;
    return score;
}

int main(void) {
    for (int guess = 1000, a, b; guess <= 9999; guess++) {
        if (ruled_out[guess] || compare(guess, guess) != 40) continue;
        printf("%d\n", guess);
        fflush(stdout);
        if (scanf("%dA%dB", &a, &b) != 2 || a == 4) break;
        for (int code = guess; code <= 9999; code++) ruled_out[code] |= compare(code, guess) != 10 * a + b;
    }
    return 0;
}
