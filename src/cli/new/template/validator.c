/* Exits with 0 when the input obeys the statement, and otherwise says why not. */
#include <stdio.h>
#include <stdlib.h>

static void require(int holds, const char *rule) {
    if (holds) return;
    fprintf(stderr, "%s\n", rule);
    exit(1);
}

static int number(int least, int most, const char *rule) {
    int value;
    require(scanf("%9d", &value) == 1 && least <= value && value <= most, rule);
    return value;
}

int main(void) {
    int count = number(1, 1000, "the count must be from 1 to 1000");
    while (count-- > 0) number(-1000, 1000, "there must be n numbers from -1000 to 1000");
    char extra;
    require(scanf(" %c", &extra) == EOF, "nothing may follow the n numbers");
    return 0;
}
