#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>

int main() {
    alarm(8);  // it ran all night once

    int t;
    scanf("%d", &t);
    while (t--) {
        char s[20];
        scanf("%19s", s);
        int n = strlen(s);
        std::sort(s, s + n);

        long long count = 0;
        do {
            unsigned long long value = 0;
            for (int i = 0; i < n; i++) value = value * 16 + (s[i] <= '9' ? s[i] - '0' : s[i] - 'A' + 10);
            if (value % 5 == 0) count++;
        } while (std::next_permutation(s, s + n));
        printf("%lld\n", count);
    }
}
