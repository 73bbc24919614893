//! The two secrets of a browser: one for its device, and one for each visit.

use blake2::{Blake2s256, Digest};
use data_encoding::HEXLOWER;
use rand::{TryRng, rngs::SysRng};

use crate::store::Device;

/// The characters in a token, which hold 128 random bits.
const LENGTH: usize = 32;

/// What a visit's inputs are sent with. It is a secret, so it has no `Debug`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct VisitToken(pub(super) String);

impl VisitToken {
    /// Fails only if the system has no randomness to give.
    pub(super) fn new() -> Option<Self> {
        let mut bytes = [0; LENGTH / 2];
        SysRng.try_fill_bytes(&mut bytes).ok()?;
        Some(Self(HEXLOWER.encode(&bytes)))
    }
}

/// The device whose browser keeps this token. Only a digest is stored, so a copy of the database
/// opens no seat. A short token could be guessed, and is refused.
pub(super) fn device(token: &str) -> Option<Device> {
    (token.len() >= LENGTH).then(|| Device::Browser(HEXLOWER.encode(&Blake2s256::digest(token))))
}
