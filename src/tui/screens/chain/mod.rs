//! The screens that only Name Chain has.

pub(crate) mod daily;
mod daily_view;
