//! Prints `--scenarios` scenarios that last `--minutes` each.

mod options;
mod rng;

use rng::Rng;

fn main() {
    let [scenarios, minutes] = options::read([("--scenarios", 1..=3), ("--minutes", 200..=600)]);
    let mut rng = Rng::from_stdin();
    let scenarios = rng.range(scenarios);
    println!("{scenarios}");
    for _ in 0..scenarios {
        // Poor headquarters run short of rewards, and on small maps the armies meet early.
        let (most_elements, most_cities) = (rng.pick(&[100, 1000]), rng.pick(&[5, 20]));
        let (elements, cities) = (rng.range(1..=most_elements), rng.range(1..=most_cities));
        println!("{elements} {cities} {}", rng.range(minutes.clone()));
        println!("{}", value_for_each_kind(&mut rng));
        println!("{}", value_for_each_kind(&mut rng));
    }
}

fn value_for_each_kind(rng: &mut Rng) -> String {
    let largest = rng.pick(&[20, 50, 100]);
    [(); 5].map(|()| rng.range(1..=largest).to_string()).join(" ")
}
