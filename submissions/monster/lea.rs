extern "C" {
    fn srand(seed: u32);
    fn rand() -> i32;
}

fn random(lb: i32, ub: i32) -> i32 {
    let number = unsafe { rand() };
    number % (ub - lb + 1) + lb
}

fn beat(atk1: i32, def1: i32, atk2: i32, def2: i32) -> bool {
    atk1 >= atk2 && def1 >= def2 && (atk1 > atk2 || def1 > def2)
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_line(&mut text).unwrap();
    unsafe { srand(text.trim().parse::<i32>().unwrap() as u32) };

    let mut atk = [[0; 5]; 2];
    let mut def = [[0; 5]; 2];
    for g in 0..2 {
        for i in 1..=5 {
            atk[g][i] = random(3, 8);
            def[g][i] = random(1, 5);
        }
    }

    println!("Monster Battle");
    for i in 1..=5 {
        for g in 0..2 {
            print!("Monster {} : ({:3}{:3}) ", i, atk[g][i], def[g][i]);
        }
        println!();
    }
    for g in 0..2 {
        let mut alive = 0;
        for i in 1..=5 {
            if !(1..=5).any(|j| beat(atk[1 - g][j], def[1 - g][j], atk[g][i], def[g][i])) {
                alive += 1;
            }
        }
        print!("{} ", alive);
    }
    println!();
}
