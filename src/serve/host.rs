//! Running a server, with the host's screen or without one.

use super::{
    awake::Awake,
    client::HostClient,
    headless,
    running::{Options, RunningServer},
};
use crate::{
    plain::Failure,
    runtime::{self, Ending},
    store::Paths,
    tui::Route,
};

pub(crate) fn host(
    options: Options,
    paths: Option<Paths>,
    has_screen: bool,
) -> Result<Ending, Failure> {
    let (server, events) = RunningServer::start(options, paths)?;
    let _awake = Awake::keep(has_screen);
    if !has_screen {
        let status = headless::run(&server, events)?;
        return Ok(Ending { status, warnings: Vec::new(), report: None });
    }
    let start = Route::Host { invitation: server.invitation.clone(), is_from_menu: false };
    runtime::run(start, |wakes| server.host(HostClient(wakes.clone())), None)
        .map_err(|report| Failure::refused(format!("{report:#}")))
}
