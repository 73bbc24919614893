//! The lab on screen, for one person, a guest or the projector. Like a [game](super::game), it is a
//! model, an `update` that returns its effects as data, and a view.

mod bars;
mod chooser;
mod grid;
pub(crate) mod keys;
mod model;
mod motion;
mod summary;
mod trial;
pub(crate) mod update;
pub(crate) mod view;

pub(crate) use model::LabModel;
