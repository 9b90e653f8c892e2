/* Mistake: secrets are ruled out by the A of a reply alone. */
#include <stdio.h>
#include <string.h>

static char codes[5040][5], ruled_out[5040];

int main(void) {
    int count = 0;
    for (int number = 0; number <= 9999; number++) {
        char code[5];
        sprintf(code, "%04d", number);
        if (!strchr(code + 1, code[0]) && !strchr(code + 2, code[1]) && code[2] != code[3])
            strcpy(codes[count++], code);
    }
    for (int guess = 0, a; guess < count; guess++) {
        if (ruled_out[guess]) continue;
        puts(codes[guess]);
        fflush(stdout);
        if (scanf("%dA%*dB", &a) != 1 || a == 4) break;
        for (int other = guess; other < count; other++) {
            int in_place = 0;
            for (int i = 0; i < 4; i++) in_place += codes[other][i] == codes[guess][i];
            ruled_out[other] |= in_place != a;
        }
    }
    return 0;
}
