use super::*;
use std::collections::BTreeMap;

#[test]
fn every_vector_is_answered_byte_for_byte() {
    let vectors = include_str!("../../../../tests/fixtures/monster/vectors.json");
    let vectors: BTreeMap<String, BTreeMap<String, String>> =
        serde_json::from_str(vectors).unwrap();
    for rand in Rand::ALL {
        assert!(vectors[rand.id()].len() >= 10);
        for (seed, expected) in &vectors[rand.id()] {
            let answer = answer(format!("{seed}\n").as_bytes(), rand).unwrap();
            assert_eq!(str::from_utf8(&answer).unwrap(), expected, "{rand:?} {seed}");
        }
    }
}

#[test]
fn an_input_that_is_not_one_seed_has_no_answer() {
    for input in ["", "\n", "1 2", "2147483648", "-2147483649", "1.0", "seven"] {
        assert_eq!(answer(input.as_bytes(), Rand::Glibc), None, "{input:?}");
    }
    assert_eq!(answer(b" +7\r\n", Rand::Glibc).unwrap(), answer(b"7", Rand::Glibc).unwrap());
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod host {
    use super::*;
    use proptest::prelude::*;

    const DRAWS: usize = 100;

    #[allow(unsafe_code, reason = "the host's C library is what the generator must agree with")]
    fn host_draws(seed: i32) -> Vec<u32> {
        // SAFETY: neither takes a pointer, and no other test touches their shared state.
        unsafe {
            libc::srand(seed.cast_unsigned());
            (0..DRAWS).map(|_| libc::rand().cast_unsigned()).collect()
        }
    }

    fn seeds() -> impl Strategy<Value = i32> {
        let edges = vec![0, 1, -1, 127_773, -127_773, i32::MAX, -i32::MAX, i32::MIN];
        prop_oneof![1 => prop::sample::select(edges), 9 => any::<i32>()]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, ..test_support::seeded() })]

        #[test]
        fn the_glibc_generator_draws_what_the_host_does(seed in seeds()) {
            let mut generator = Generator::new(Rand::Glibc, seed);
            let draws: Vec<u32> = (0..DRAWS).map(|_| generator.rand()).collect();
            prop_assert_eq!(draws, host_draws(seed));
        }
    }
}
