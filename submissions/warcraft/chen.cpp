// Every warrior stays in one list and knows its own position.
#include <cstdio>
#include <deque>
#include <string>

const std::string COLOUR[2] = {"red", "blue"};
const std::string KIND[5] = {"dragon", "ninja", "iceman", "lion", "wolf"};
const int ORDER[2][5] = {{2, 3, 4, 1, 0}, {3, 0, 1, 2, 4}};

std::string str(int n) { return std::to_string(n); }

struct Warrior {
    int side, position, hp, force;
    std::string kind, name;
    int kills = 0;
    bool active = true;

    std::string stats() const { return " with " + str(hp) + " elements and force " + str(force); }
};

struct Game {
    int n, time = 0, hp[5], force[5];
    int bank[2], made[2] = {}, arrived[2] = {};
    int emptied[22] = {};   // the hours of production that have been taken from each city
    int streak[22] = {};    // wins in a row: positive for red, negative for blue
    int flag[22] = {};      // 1 for red, 2 for blue
    std::deque<Warrior> all;

    void say(const std::string &s) { printf("%03d:%02d %s\n", time / 60, time % 60, s.c_str()); }

    Warrior *at(int position, int side) {
        for (Warrior &w : all)
            if (w.active && w.position == position && w.side == side) return &w;
        return nullptr;
    }

    int loot(const Warrior &w) {
        int hours = time / 60 + 1, amount = 10 * (hours - emptied[w.position]);
        emptied[w.position] = hours;
        say(w.name + " earned " + str(amount) + " elements for his headquarter");
        return amount;
    }

    void births() {
        for (int s : {0, 1}) {
            int k = ORDER[s][made[s] % 5];
            if (bank[s] < hp[k]) continue;
            bank[s] -= hp[k];
            std::string name = COLOUR[s] + " " + KIND[k] + " " + str(++made[s]);
            all.push_back({s, s * (n + 1), hp[k], force[k], KIND[k], name});
            say(name + " born");
        }
    }

    void march() {
        for (Warrior &w : all) {
            if (!w.active) continue;
            w.position += w.side ? -1 : 1;
            int distance = w.side ? n + 1 - w.position : w.position;
            if (w.kind == "iceman" && distance % 2 == 0) {
                w.hp = w.hp <= 9 ? 1 : w.hp - 9;
                w.force += 20;
            }
        }
        for (int p = 0; p <= n + 1; p++)
            for (int s : {0, 1}) {
                Warrior *w = at(p, s);
                if (!w) continue;
                if (p >= 1 && p <= n) {
                    say(w->name + " marched to city " + str(p) + w->stats());
                    continue;
                }
                say(w->name + " reached " + COLOUR[1 - s] + " headquarter" + w->stats());
                w->active = false;
                if (++arrived[s] == 2) say(COLOUR[1 - s] + " headquarter was taken");
            }
    }

    void collection() {
        for (int p = 1; p <= n; p++)
            for (int s : {0, 1})
                if (at(p, s) && !at(p, 1 - s)) bank[s] += loot(*at(p, s));
    }

    Warrior *duel(Warrior &a, Warrior &d) {
        std::string where = " in city " + str(a.position);
        say(a.name + " attacked " + d.name + where + a.stats());
        Warrior *winner = nullptr, *loser = nullptr;
        if (a.force >= d.hp) {
            winner = &a, loser = &d;
        } else {
            d.hp -= a.force;
            if (d.kind != "ninja") {
                say(d.name + " fought back against " + a.name + where);
                if (d.force / 2 >= a.hp) winner = &d, loser = &a;
                else a.hp -= d.force / 2;
            }
        }
        if (winner) {
            say(loser->name + " was killed" + where);
            loser->active = false;
            if (winner == &a && a.kind == "wolf" && ++a.kills % 2 == 0) a.hp *= 2, a.force *= 2;
            if (loser->kind == "lion") winner->hp += loser->hp;
        }
        if (a.active && a.kind == "dragon") say(a.name + " yelled" + where);
        return winner;
    }

    void battles() {
        std::deque<Warrior *> winners;  // each side's, in the order of their rewards
        int spoils[2] = {};
        for (int p = 1; p <= n; p++) {
            if (!at(p, 0) || !at(p, 1)) continue;
            int first = flag[p] ? flag[p] - 1 : 1 - p % 2;
            Warrior *w = duel(*at(p, first), *at(p, 1 - first));
            if (!w) {
                streak[p] = 0;
                continue;
            }
            spoils[w->side] += loot(*w);
            if (w->side == 0) winners.push_front(w);
            else winners.push_back(w);

            int sign = w->side ? -1 : 1;
            streak[p] = streak[p] * sign > 0 ? streak[p] + sign : sign;
            if (streak[p] * sign >= 2 && flag[p] != w->side + 1) {
                flag[p] = w->side + 1;
                say(COLOUR[w->side] + " flag raised in city " + str(p));
            }
        }
        for (Warrior *w : winners)
            if (bank[w->side] >= 8) bank[w->side] -= 8, w->hp += 8;
        for (int s : {0, 1}) bank[s] += spoils[s];
    }

    void play(int limit) {
        for (; time <= limit && arrived[0] < 2 && arrived[1] < 2; time++) {
            if (time % 60 == 0) births();
            if (time % 60 == 10) march();
            if (time % 60 == 30) collection();
            if (time % 60 == 40) battles();
            if (time % 60 == 50)
                for (int s : {0, 1}) say(str(bank[s]) + " elements in " + COLOUR[s] + " headquarter");
        }
    }
};

int next() {
    int value;
    return scanf("%d", &value) == 1 ? value : 0;
}

int main() {
    for (int k = 1, count = next(); k <= count; k++) {
        Game game;
        game.bank[0] = game.bank[1] = next();
        game.n = next();
        int limit = next();
        for (int &value : game.hp) value = next();
        for (int &value : game.force) value = next();
        printf("Case:%d\n", k);
        game.play(limit);
    }
}
