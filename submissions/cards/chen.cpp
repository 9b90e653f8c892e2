#include <algorithm>
#include <cstdio>
#include <cstring>

struct Card {
    char text[4];

    // The 10 is the only rank that starts with a 1.
    int rank() const { return std::strcspn("A234567891JQK", text + 1); }
    bool operator<(const Card &other) const {
        if (rank() != other.rank()) return rank() < other.rank();
        return text[0] > other.text[0];  // S, H, D, C is the alphabet backwards
    }
};

int main() {
    Card hand[13];
    for (Card &card : hand)
        if (std::scanf("%3s", card.text) != 1) return 1;
    std::sort(hand, hand + 13);
    for (int i = 0; i < 13; i++) std::printf("%s%c", hand[i].text, i < 12 ? ' ' : '\n');
}
