pub fn larger(a: i32, b: i32) -> i32 {
    todo!("the larger of {a} and {b}")
}
