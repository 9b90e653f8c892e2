use std::{env, fs, process::exit};

fn main() {
    let (mut input, mut output, mut sizes) = (None, None, false);
    let mut words = env::args().skip(1);
    while let Some(word) = words.next() {
        match word.as_str() {
            "-s" => sizes = true,
            "-o" => output = words.next(),
            _ => input = Some(word),
        }
    }
    let Some(input) = input else {
        eprintln!("Usage: pack [-s] [-o OUTPUT] FILE");
        exit(2);
    };
    let Ok(bytes) = fs::read(&input) else {
        eprintln!("cannot read {input}");
        exit(1);
    };
    let mut packed: Vec<u8> = Vec::new();
    for &byte in &bytes {
        match packed[..] {
            [.., ref mut length, last] if last == byte && *length < 255 => *length += 1,
            _ => packed.extend([1, byte]),
        }
    }
    fs::write(output.unwrap_or(input + ".rle"), &packed).unwrap();
    if sizes {
        println!("{} -> {} bytes", bytes.len(), packed.len());
    }
}
