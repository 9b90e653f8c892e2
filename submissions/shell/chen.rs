use std::fs::File;
use std::process::{self, Command, Stdio};

fn run(line: &str) -> i32 {
    let stages: Vec<_> = line.split('|').collect();
    let (mut children, mut input) = (Vec::new(), Stdio::null());
    for (index, stage) in stages.iter().enumerate() {
        let mut words = stage.split_whitespace();
        let name = words.next().unwrap();
        let mut command = Command::new(name);
        command.stdin(input);
        if index + 1 < stages.len() {
            command.stdout(Stdio::piped());
        }
        while let Some(word) = words.next() {
            match word {
                "<" => command.stdin(File::open(words.next().unwrap()).unwrap()),
                ">" => command.stdout(File::create(words.next().unwrap()).unwrap()),
                _ => command.arg(word),
            };
        }
        let Ok(mut child) = command.spawn() else {
            println!("{name}: not found");
            return 127;
        };
        input = child.stdout.take().map_or(Stdio::null(), Stdio::from);
        children.push(child);
    }
    children.iter_mut().fold(0, |_, child| child.wait().unwrap().code().unwrap_or(1))
}

fn main() {
    let mut status = 0;
    for line in std::io::stdin().lines().map(Result::unwrap) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["exit", code] => process::exit(code.parse().unwrap()),
            ["cd", folder] => status = std::env::set_current_dir(folder).is_err().into(),
            ["status"] => println!("{}", std::mem::take(&mut status)),
            _ => status = run(&line),
        }
    }
}
