fn seedjudge_choice() -> usize {
    static NUMBER: ::std::sync::OnceLock<usize> = ::std::sync::OnceLock::new();
    *NUMBER.get_or_init(|| ::std::env::var("SEEDJUDGE_CHOICE").unwrap().parse().unwrap())
}
