fn seedjudge_hit(site: usize) {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    const ZERO: AtomicU64 = AtomicU64::new(0);
    static HITS: [AtomicU64; SITES] = [ZERO; SITES];
    static SINCE: AtomicU64 = ZERO;
    let add = |count: &AtomicU64| {
        count.store(count.load(Relaxed) + 1, Relaxed);
        count.load(Relaxed)
    };
    if add(&HITS[site]) == 1 {
        eprintln!("\n@first {}", site);
        SINCE.store(0, Relaxed);
    }
    let since = add(&SINCE);
    if since >= 256 && since.is_power_of_two() {
        let counts = HITS[..COUNTS].iter().map(|it| format!(" {}", it.load(Relaxed)));
        eprintln!("\n@loops{}", counts.collect::<String>());
        if since >= FUEL {
            std::process::exit(3);
        }
    }
}
