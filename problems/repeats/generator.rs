//! Draws `--count` values from a random pool, so that short lists have repeats too.

mod options;
mod rng;

fn main() {
    let [count] = options::read([("--count", 5..=20)]);
    let mut rng = rng::Rng::from_stdin();
    let count = rng.range(count);

    let mut pool: Vec<usize> = (1..=99).collect();
    rng.shuffle(&mut pool);
    pool.truncate(rng.range(1..=count));

    let values: Vec<_> = (0..count).map(|_| rng.pick(&pool).to_string()).collect();
    println!("{count}\n{}", values.join(" "));
}
