//! A tab's pass, which lets it back in without the code or a password.
//!
//! A pass is a random token with an expiry time, signed with a key that follows from the host key.
//! It therefore outlasts a restart, although a made-up code does not, and nothing has to be stored.

use std::time::Duration;

use blake2::{
    Blake2s256, Blake2sMac256, Digest,
    digest::{KeyInit, Mac, Output},
};
use data_encoding::HEXLOWER;
use rand::{TryRng, rngs::SysRng};

use crate::service::clock::Clock;

/// How long a pass is good for, from when its tab last joined.
const LIFETIME: Duration = Duration::from_secs(3 * 3600);

/// What one tab is known by. It is a secret, so it has no `Debug`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Token(String);

impl Token {
    /// Fails only if the system has no randomness to give.
    pub(super) fn new() -> Option<Self> {
        let mut bytes = [0; 16];
        SysRng.try_fill_bytes(&mut bytes).ok()?;
        Some(Self(HEXLOWER.encode(&bytes)))
    }

    /// The token that a pass claims, whether or not the pass is good.
    pub(super) fn claimed_by(pass: &str) -> Self {
        Self(pass.split('.').next().unwrap_or_default().to_owned())
    }

    /// What is stored for a tab that has given a password, as it is for an SSH key.
    pub(super) fn fingerprint(&self) -> String {
        format!("tab:{}", HEXLOWER.encode(&Blake2s256::digest(&self.0)))
    }
}

pub(in crate::serve) struct Passes {
    key: Output<Blake2s256>,
    clock: Clock,
}

impl Passes {
    /// The host's own code is part of the key, so choosing another voids every pass.
    pub(in crate::serve) fn new(host_key: &str, code: Option<&str>, clock: Clock) -> Self {
        Self { key: Blake2s256::digest(format!("pass {code:?} {host_key}")), clock }
    }

    pub(super) fn issue(&self, token: &Token) -> String {
        let expiry = self.now().saturating_add_unsigned(LIFETIME.as_secs());
        let claim = format!("{}.{expiry}", token.0);
        let signature = self.signer(&claim).finalize().into_bytes();
        format!("{claim}.{}", HEXLOWER.encode(&signature))
    }

    /// Returns the token of a pass that this server's folder issued, and that has not expired.
    pub(super) fn check(&self, pass: &str) -> Option<Token> {
        let (claim, signature) = pass.rsplit_once('.')?;
        let signature = HEXLOWER.decode(signature.as_bytes()).ok()?;
        self.signer(claim).verify_slice(&signature).ok()?;
        let (_, expiry) = claim.split_once('.')?;
        (self.now() < expiry.parse().ok()?).then(|| Token::claimed_by(claim))
    }

    fn signer(&self, claim: &str) -> Blake2sMac256 {
        Mac::chain_update(Blake2sMac256::new(&self.key), claim)
    }

    fn now(&self) -> i64 {
        (self.clock)().wall.as_second()
    }
}
