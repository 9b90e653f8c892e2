#include <stdio.h>

int main(void) {
    int place[10] = {0}; /* where each digit is in the secret, from 1; 0 if it is not there */
    char text[8];
    if (scanf("%7s", text) != 1) return 1;
    for (int i = 0; i < 4; i++) place[text[i] - '0'] = i + 1;

    while (scanf("%7s", text) == 1) {
        int a = 0, b = 0;
        for (int i = 0; i < 4; i++) {
            int where = place[text[i] - '0'];
            if (where == i + 1) a++;
            else if (where != 0) b++;
        }
        printf("%dA%dB\n", a, b);
    }
    return 0;
}
