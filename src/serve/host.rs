//! Running a server, with the host's screen or without one.

use std::sync::Arc;

use super::{
    headless,
    line::HostLine,
    listener::{Options, Server},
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
    let (server, events) = Server::start(options, paths.clone())?;
    let hall = Arc::clone(&server.house.hall);
    let service = |wakes: &std::sync::mpsc::Sender<_>| {
        Service::for_host(&hall, hall.connect(Arc::new(HostLine(wakes.clone()))), paths.as_ref())
    };
    if !has_screen {
        let status = headless::run(&server, events, service(&std::sync::mpsc::channel().0))?;
        return Ok(Ending { status, warnings: Vec::new() });
    }
    runtime::run(Start::Host(server.invitation.clone()), service)
        .map_err(|report| Failure::refused(format!("{report:#}")))
}
