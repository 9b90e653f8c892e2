use std::io;

extern "C" {
    fn srand(seed: u32);
    fn rand() -> i32;
}

type Monster = (i32, i32);

fn random(lb: i32, ub: i32) -> i32 {
    let number = unsafe { rand() };
    number % (ub - lb + 1) + lb
}

fn raise_army() -> Vec<Monster> {
    (0..5).map(|_| (random(3, 8), random(1, 5))).collect()
}

fn beat(a: &Monster, b: &Monster) -> bool {
    a.0 >= b.0 && a.1 >= b.1 && a != b
}

fn survivors(army: &[Monster], enemy: &[Monster]) -> usize {
    army.iter().filter(|mine| !enemy.iter().any(|foe| beat(foe, mine))).count()
}

fn main() {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    let seed: i32 = line.trim().parse().unwrap();
    unsafe { srand(seed as u32) };

    let (left, right) = (raise_army(), raise_army());
    println!("Monster Battle");
    for i in 0..5 {
        for (attack, defence) in [left[i], right[i]] {
            print!("Monster {} : ({attack:3}{defence:3}) ", i + 1);
        }
        println!();
    }
    println!("{} {}", survivors(&left, &right), survivors(&right, &left));
}
