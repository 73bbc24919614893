//! Passwords, which are only ever stored hashed.

use std::fmt;

use argon2::{
    Algorithm, Argon2, Block, Params, Version,
    password_hash::{
        self,
        phc::{Output, ParamsString, PasswordHash, Salt},
    },
};
use rand::{TryRng, rngs::SysRng};
use unicode_normalization::UnicodeNormalization;

use super::error::Error;

/// Allocators hand a block this large back to the system when it is freed. They keep smaller
/// ones, and a class list's worth of hashes then adds up to hundreds of megabytes.
const RETURNED_BLOCKS: usize = 33 * 1024;
/// A gigabyte. A stored hash that asks for more is not one of ours.
const MOST_BLOCKS: usize = 1024 * 1024;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Password(String);

impl Password {
    /// `None` for no text. Accents are composed, so any keyboard gives the same password.
    pub(crate) fn new(text: &str) -> Option<Self> {
        (!text.is_empty()).then(|| Self(text.nfc().collect()))
    }

    /// An Argon2id hash with a fresh salt, in PHC form.
    pub(super) fn hash(&self) -> Result<String, Error> {
        let mut salt = [0; argon2::RECOMMENDED_SALT_LEN];
        SysRng.try_fill_bytes(&mut salt).map_err(|error| Error::Hash(error.to_string()))?;
        let hash = || -> password_hash::Result<PasswordHash> {
            let params = Params::default();
            Ok(PasswordHash {
                algorithm: Algorithm::default().ident(),
                version: Some(Version::default().into()),
                params: ParamsString::try_from(&params)?,
                salt: Some(Salt::new(&salt)?),
                hash: Some(self.digest(params, &salt)?),
            })
        };
        hash().map(|hash| hash.to_string()).map_err(|error| Error::Hash(error.to_string()))
    }

    pub(super) fn matches(&self, hash: &str) -> bool {
        let same = || {
            let stored = PasswordHash::new(hash).ok()?;
            let params = Params::try_from(&stored).ok()?;
            // Outputs are compared in constant time.
            Some(self.digest(params, &stored.salt?).ok()? == stored.hash?)
        };
        same().unwrap_or(false)
    }

    fn digest(&self, params: Params, salt: &[u8]) -> password_hash::Result<Output> {
        let blocks = params.block_count().min(MOST_BLOCKS);
        let mut memory = Vec::with_capacity(blocks.max(RETURNED_BLOCKS));
        memory.resize(blocks, Block::default());
        let mut digest = [0; Params::DEFAULT_OUTPUT_LEN];
        Argon2::from(params).hash_password_into_with_memory(
            self.0.as_bytes(),
            salt,
            &mut digest,
            &mut memory,
        )?;
        Ok(Output::new(&digest)?)
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(..)")
    }
}

#[cfg(test)]
mod tests {
    use argon2::{PasswordHasher, PasswordVerifier};

    use super::*;

    #[test]
    fn hashes_are_interchangeable_with_the_crates_own() {
        let password = Password::new("tulip").unwrap();
        let theirs = Argon2::default().hash_password(b"tulip").unwrap().to_string();
        assert!(password.matches(&theirs) && !Password::new("rose").unwrap().matches(&theirs));
        let ours = password.hash().unwrap();
        assert!(Argon2::default().verify_password(b"tulip", ours.as_str()).is_ok());
        assert!(!password.matches(&ours.replace("m=19456", "m=4000000000")));
    }
}
