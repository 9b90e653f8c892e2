#include <stdio.h>

int value(char c) {
    switch (c) {
        case 'I': return 1;
        case 'V': return 5;
        case 'X': return 10;
        case 'L': return 50;
        case 'C': return 100;
        case 'D': return 500;
        case 'M': return 1000;
    }
    return 0;
}

int main(void) {
    int t;
    scanf("%d", &t);
    while (t--) {
        char s[32];
        int total = 0, run = 0, ok = 1;
        scanf("%31s", s);
        for (int i = 0; s[i]; i++) {
            int here = value(s[i]), next = value(s[i + 1]);
            int five = s[i] == 'V' || s[i] == 'L' || s[i] == 'D';
            run = i > 0 && s[i] == s[i - 1] ? run + 1 : 1;
            if (run > (five ? 1 : 3)) ok = 0;
            if (here < next) {
                if (five || run > 1 || next > 10 * here) ok = 0;
                total -= here;
            } else {
                total += here;
            }
        }
        if (ok && total <= 3999) printf("%d\n", total);
        else printf("invalid\n");
    }
    return 0;
}
