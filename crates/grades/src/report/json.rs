//! The gradebook as it is stored.

use seedjudge_core::model::Gradebook;

pub fn json(gradebook: &Gradebook) -> Vec<u8> {
    let mut bytes = serde_json::to_vec_pretty(gradebook).expect("every key is a string");
    bytes.push(b'\n');
    bytes
}
