//! The screens that only Name Chain has.

mod daily;
mod daily_view;

pub(super) use daily::Daily;
