//! Sharing the processor between the many apps of a server.
//!
//! Animation is nearly all that an app costs. When more than a class's screens are moving,
//! each gets fewer frames, and an answer to a key is still drawn at once.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    time::Duration,
};

/// All apps together animate at most this many frames a second. That is the full rate for a class
/// of 30 whose screens are all moving at once.
const FRAMES_A_SECOND: u32 = 900;
/// With fewer frames than this allows, a die would not be seen to roll.
const LONGEST_GAP: Duration = Duration::from_millis(200);

/// The number of apps that are animating.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crowd(Arc<AtomicU32>);

/// One app's part in that number.
#[derive(Debug)]
pub(super) struct CrowdMember {
    crowd: Crowd,
    is_animating: bool,
}

impl Crowd {
    pub(super) const fn join(self) -> CrowdMember {
        CrowdMember { crowd: self, is_animating: false }
    }
}

impl CrowdMember {
    pub(super) fn set_animating(&mut self, is_animating: bool) {
        if is_animating && !self.is_animating {
            self.crowd.0.fetch_add(1, Ordering::Relaxed);
        } else if !is_animating && self.is_animating {
            self.crowd.0.fetch_sub(1, Ordering::Relaxed);
        }
        self.is_animating = is_animating;
    }

    /// The least time between this app's frames, if it is animating.
    pub(super) fn frame_gap(&self) -> Duration {
        let animating = if self.is_animating { self.crowd.0.load(Ordering::Relaxed) } else { 0 };
        (Duration::from_secs(animating.into()) / FRAMES_A_SECOND).min(LONGEST_GAP)
    }
}

impl Drop for CrowdMember {
    fn drop(&mut self) {
        self.set_animating(false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::FRAME;

    #[test]
    fn a_class_animates_at_full_rate_and_a_crowd_shares_it_out() {
        let crowd = Crowd::default();
        let animating = |_| {
            let mut member = crowd.clone().join();
            member.set_animating(true);
            member
        };
        let mut members: Vec<CrowdMember> = (0..90).map(animating).collect();
        assert_eq!(members[0].frame_gap(), Duration::from_millis(100));
        members.truncate(29);
        assert!(members[0].frame_gap() < FRAME);
    }
}
