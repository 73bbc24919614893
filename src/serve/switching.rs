//! Giving the app on this terminal the service that it asks for: a class's own, or a host's, whose
//! server runs until the app asks for another.

use std::sync::mpsc::Sender;

use super::{
    awake::Awake,
    client::HostClient,
    running::{Options, RunningServer},
};
use crate::{
    runtime::{self, Switcher, Wake},
    service::Service,
    store::Paths,
    tui::{Invitation, Switch},
};

pub(crate) struct LocalSwitcher {
    paths: Option<Paths>,
    /// Makes a server's options, given whether it is for a class.
    options: fn(bool) -> Options,
    server: Option<(RunningServer, Awake)>,
}

impl LocalSwitcher {
    pub(crate) const fn new(paths: Option<Paths>, options: fn(bool) -> Options) -> Self {
        Self { paths, options, server: None }
    }
}

impl Switcher for LocalSwitcher {
    fn switch(
        &mut self,
        switch: &Switch,
        wakes: &Sender<Wake>,
    ) -> Result<(Service, Option<Invitation>), String> {
        self.server = None;
        let class = switch.class.as_ref();
        let paths = self.paths.as_ref().map(|paths| paths.of_class(class));
        if !switch.is_hosting {
            return Ok((Service::new(paths, runtime::PATIENCE), None));
        }
        let options = (self.options)(class.is_some());
        let (server, _) =
            RunningServer::start(options, paths).map_err(|failure| failure.to_string())?;
        let service = server.host(HostClient(wakes.clone()));
        let invitation = server.invitation.clone();
        self.server = Some((server, Awake::keep(true)));
        Ok((service, Some(invitation)))
    }
}
