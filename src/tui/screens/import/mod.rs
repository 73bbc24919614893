//! Bringing in a class list: picking it, and looking it over before it is stored.

pub(crate) mod pick;
pub(crate) mod preview;
mod preview_view;
mod selection;
