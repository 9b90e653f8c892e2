pub fn larger(a: i32, b: i32) -> i32 {
    a.max(b)
}
