//! Passwords and session tokens: random, and stored only as hashes.
//!
//! Nobody chooses a password, and each has 80 random bits. No search can cover that, so a fast
//! salted hash is as sound as a slow one, and signing in cannot be used to tie up the processor.

use rand::{TryRng, rngs::SysRng};

/// 32 characters, so that a random byte picks one evenly. None is easily read as another.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const GROUP: usize = 4;
/// In characters, which makes 200 random bits.
const TOKEN_LENGTH: usize = 40;

fn random_text(length: usize) -> String {
    let mut bytes = vec![0; length];
    SysRng.try_fill_bytes(&mut bytes).expect("the system has a source of random numbers");
    spelled(&bytes)
}

fn spelled(bytes: &[u8]) -> String {
    bytes.iter().map(|&byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()])).collect()
}

/// Compares in constant time.
pub fn same(left: &str, right: &str) -> bool {
    blake3::hash(left.as_bytes()) == blake3::hash(right.as_bytes())
}

pub struct Password(String);

#[derive(Clone, Debug)]
pub struct StoredPassword {
    pub salt: String,
    pub hash: String,
}

impl StoredPassword {
    /// Differs for each password that is set, and tells nothing about it.
    pub fn version(&self) -> String {
        derive("seedjudge password version", &self.salt)[..16].to_owned()
    }
}

impl Password {
    pub fn random() -> Self {
        Self(random_text(4 * GROUP))
    }

    /// Forgives what goes wrong in copying from paper: case, dashes, spaces, `O` for 0, `l` for 1.
    pub fn typed(text: &str) -> Self {
        let meant = |character: char| match character.to_ascii_lowercase() {
            'o' => '0',
            'i' | 'l' => '1',
            other => other,
        };
        Self(text.chars().filter(char::is_ascii_alphanumeric).map(meant).collect())
    }

    /// As on a slip: `7k2m-x9fd-04qa-tr5c`.
    pub fn printed(&self) -> String {
        let groups = self.0.as_bytes().chunks(GROUP).map(String::from_utf8_lossy);
        groups.collect::<Vec<_>>().join("-")
    }

    pub fn first_group(&self) -> &str {
        self.0.get(..GROUP).unwrap_or_default()
    }

    pub fn stored(&self) -> StoredPassword {
        let salt = random_text(26);
        StoredPassword { hash: self.hash(&salt), salt }
    }

    pub fn matches(&self, stored: &StoredPassword) -> bool {
        same(&self.hash(&stored.salt), &stored.hash)
    }

    fn hash(&self, salt: &str) -> String {
        derive("seedjudge contest password", &format!("{salt}:{}", self.0))
    }
}

/// What a signed-in browser's cookie holds.
#[derive(Clone)]
pub struct SessionToken(pub String);

impl SessionToken {
    pub fn random() -> Self {
        Self(random_text(TOKEN_LENGTH))
    }

    pub fn could_be(text: &str) -> bool {
        text.len() == TOKEN_LENGTH && text.bytes().all(|byte| ALPHABET.contains(&byte))
    }

    pub fn hash(&self) -> String {
        derive("seedjudge contest session", &self.0)
    }

    /// What this session's forms carry, and another site's cannot know.
    pub fn form_token(&self) -> String {
        derive("seedjudge contest form", &self.0)
    }

    /// As hard to guess as this token, and the same each time, so that a form can be sent twice.
    pub fn password_after(&self, account: &str, version: &str) -> Password {
        let secret = format!("{:?}", (&self.0, account, version));
        let bytes = blake3::derive_key("seedjudge next password", secret.as_bytes());
        Password(spelled(&bytes[..4 * GROUP]))
    }

    pub fn issued(&self, form_token: &str) -> bool {
        same(&self.form_token(), form_token)
    }
}

fn derive(purpose: &str, secret: &str) -> String {
    blake3::Hasher::new_derive_key(purpose).update(secret.as_bytes()).finalize().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_copied_carelessly_from_paper_still_matches() {
        let stored = Password("7k2m19fd04qatr5c".into()).stored();
        assert!(Password::typed(" 7K2M l9FD-O4QA-TR5C\n").matches(&stored));
        assert!(!Password::typed("7k2m-19fd-04qa-tr5d").matches(&stored));
        assert!(!Password::typed("").matches(&stored));
    }

    #[test]
    fn every_generated_password_can_be_typed_back() {
        let every_character = String::from_utf8(ALPHABET.to_vec()).unwrap();
        assert_eq!(Password::typed(&every_character).0, every_character);
        let password = Password::random();
        assert_eq!(password.printed().len(), 19);
        assert!(Password::typed(&password.printed()).matches(&password.stored()));
    }

    #[test]
    fn the_same_password_is_never_stored_the_same() {
        let password = Password::random();
        assert_ne!(password.stored().hash, password.stored().hash);
    }

    #[test]
    fn a_form_token_belongs_to_one_session_and_is_not_what_the_database_holds() {
        let (ours, theirs) = (SessionToken::random(), SessionToken::random());
        assert!(ours.issued(&ours.form_token()));
        assert!(!ours.issued(&theirs.form_token()) && !ours.issued(&ours.hash()));
    }
}
