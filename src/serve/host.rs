//! Running a server, with the host's screen or without one.

use std::sync::Arc;

use super::{
    client::HostClient,
    headless,
    listener::{Options, RunningServer},
};
use crate::{
    plain::Failure,
    runtime::{self, Ending},
    service::Service,
    store::Paths,
    tui::Start,
};

pub(crate) fn host(
    options: Options,
    paths: Option<Paths>,
    has_screen: bool,
) -> Result<Ending, Failure> {
    let (server, events) = RunningServer::start(options, paths.clone())?;
    let room = Arc::clone(&server.shared.room);
    let service = |wakes: &std::sync::mpsc::Sender<_>| {
        Service::for_host(&room, room.connect(Arc::new(HostClient(wakes.clone()))), paths.as_ref())
    };
    if !has_screen {
        let status = headless::run(&server, events, service(&std::sync::mpsc::channel().0))?;
        return Ok(Ending { status, warnings: Vec::new() });
    }
    runtime::run(Start::Host(server.invitation.clone()), service)
        .map_err(|report| Failure::refused(format!("{report:#}")))
}
