fn ask(question: &str) -> u32 {
    println!("{question}");
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    line.trim().parse().unwrap()
}

fn main() {
    let mut balance: u32 = 0;
    loop {
        match ask("Type 1 to save, 2 to spend, 3 to look or 0 to stop") {
            0 => break,
            1 => balance += ask("Type the amount"),
            2 => match balance.checked_sub(ask("Type the amount")) {
                Some(left) => balance = left,
                None => println!("Not enough money"),
            },
            3 => println!("Balance: {balance}"),
            _ => println!("No such choice"),
        }
    }
    println!("Goodbye");
}
