#include <stdio.h>

int main(void) {
    int count, value, largest = 0;
    if (scanf("%d", &count) != 1) return 1;
    while (count-- > 0 && scanf("%d", &value) == 1) {
        if (value > largest) largest = value;
    }
    printf("%d\n", largest);
    return 0;
}
