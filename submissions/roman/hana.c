#include <stdio.h>

const char *p;

/* Reads one decimal digit that is written with these three letters. */
int digit(char one, char five, char ten) {
    if (p[0] == one && (p[1] == five || p[1] == ten)) {
        p += 2;
        return p[-1] == five ? 4 : 9;
    }
    int value = 0;
    if (*p == five) {
        value = 5;
        p++;
    }
    for (int i = 0; i < 3 && *p == one; i++, p++) value++;
    return value;
}

int main(void) {
    int t;
    char s[32];
    if (scanf("%d", &t) != 1) return 1;
    while (t-- > 0 && scanf("%31s", s) == 1) {
        p = s;
        int value = 1000 * digit('M', '?', '?');
        value += 100 * digit('C', 'D', 'M');
        value += 10 * digit('X', 'L', 'C');
        value += digit('I', 'V', 'X');
        if (*p == '\0') printf("%d\n", value);
        else printf("invalid\n");
    }
    return 0;
}
