//! Huffman's algorithm: joins the two lightest trees until one is left.

mod words;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io;
use words::Word;

fn main() {
    let input = io::read_to_string(io::stdin()).expect("the input is text");
    let words = words::parse(&input);
    for (word, code) in words.iter().zip(codes(&words)) {
        println!("{} {code}", word.text);
    }
}

fn codes(words: &[Word]) -> Vec<String> {
    let mut codes = vec![String::new(); words.len()];
    // A tree is its weight and the indices of the words at its leaves.
    let mut trees: BinaryHeap<_> =
        words.iter().enumerate().map(|(index, word)| Reverse((word.weight, vec![index]))).collect();
    while trees.len() > 1 {
        let (mut total, mut joined) = (0, Vec::new());
        for bit in ['0', '1'] {
            let Reverse((weight, leaves)) = trees.pop().expect("two trees are left");
            for &leaf in &leaves {
                codes[leaf].insert(0, bit);
            }
            total += weight;
            joined.extend(leaves);
        }
        trees.push(Reverse((total, joined)));
    }
    codes
}
