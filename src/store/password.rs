//! Hashing passwords, which are never stored as they are.

use std::fmt;

use argon2::{
    Algorithm, Argon2, Block, Params, Version,
    password_hash::{
        self,
        phc::{self, Output, ParamsString, Salt},
    },
};
use rand::{TryRng, rngs::SysRng};

use crate::data::{Error, Password};

/// The fewest blocks to allocate for a hash. Allocators hand this much memory back to the system
/// when it is freed. They keep smaller allocations, and a class list's worth of hashes then adds up
/// to hundreds of megabytes.
const MIN_ALLOCATED_BLOCKS: usize = 33 * 1024;
/// The most blocks for a hash, a gigabyte. A stored hash that asks for more is not one of ours.
const MAX_BLOCKS: usize = 1024 * 1024;

/// An Argon2id hash with its salt, in PHC form.
#[derive(Clone)]
pub(crate) struct PasswordHash(String);

impl PasswordHash {
    pub(super) fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for PasswordHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("PasswordHash(..)")
    }
}

impl Password {
    /// Hashes the password with a fresh salt.
    pub(crate) fn hash(&self) -> Result<PasswordHash, Error> {
        let mut salt = [0; argon2::RECOMMENDED_SALT_LEN];
        SysRng.try_fill_bytes(&mut salt).map_err(|error| Error::Hash(error.to_string()))?;
        let hash = || -> password_hash::Result<phc::PasswordHash> {
            let params = Params::default();
            Ok(phc::PasswordHash {
                algorithm: Algorithm::default().ident(),
                version: Some(Version::default().into()),
                params: ParamsString::try_from(&params)?,
                salt: Some(Salt::new(&salt)?),
                hash: Some(self.digest(params, &salt)?),
            })
        };
        let hash = hash().map_err(|error| Error::Hash(error.to_string()))?;
        Ok(PasswordHash(hash.to_string()))
    }

    pub(super) fn matches(&self, hash: &str) -> bool {
        let same = || {
            let stored = phc::PasswordHash::new(hash).ok()?;
            let params = Params::try_from(&stored).ok()?;
            let digest = self.digest(params, &stored.salt?).ok()?;
            // `Output` compares in constant time.
            Some(digest == stored.hash?)
        };
        same().unwrap_or(false)
    }

    fn digest(&self, params: Params, salt: &[u8]) -> password_hash::Result<Output> {
        let blocks = params.block_count().min(MAX_BLOCKS);
        let mut memory = Vec::with_capacity(blocks.max(MIN_ALLOCATED_BLOCKS));
        memory.resize(blocks, Block::default());
        let mut digest = [0; Params::DEFAULT_OUTPUT_LEN];
        Argon2::from(params).hash_password_into_with_memory(
            self.as_bytes(),
            salt,
            &mut digest,
            &mut memory,
        )?;
        Ok(Output::new(&digest)?)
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
        let ours = password.hash().unwrap().0;
        assert!(Argon2::default().verify_password(b"tulip", ours.as_str()).is_ok());
        assert!(!password.matches(&ours.replace("m=19456", "m=4000000000")));
    }
}
