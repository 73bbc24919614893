//! Giving the app on this terminal the service that it asks for: a class's own, or a host's, whose
//! server runs until the app asks for another.

use std::{
    sync::mpsc::Sender,
    thread::{self, JoinHandle},
};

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
    server: Option<RunningServer>,
    /// Keeps the machine from sleeping while there is a server.
    awake: Option<Awake>,
    /// The thread on which the last server is stopping.
    stopping: Option<JoinHandle<()>>,
}

impl LocalSwitcher {
    pub(crate) const fn new(paths: Option<Paths>, options: fn(bool) -> Options) -> Self {
        Self { paths, options, server: None, awake: None, stopping: None }
    }

    /// A server waits some seconds for sleeping devices to hear that it stops, and the screen must not.
    fn begin_stopping(&mut self) {
        self.awake = None;
        if let Some(server) = self.server.take() {
            // If no thread can be started, the server is dropped here instead.
            self.stopping = thread::Builder::new().spawn(move || drop(server)).ok();
        }
    }

    fn wait_until_stopped(&mut self) {
        if let Some(thread) = self.stopping.take() {
            // A thread that panicked has said so already.
            let _ = thread.join();
        }
    }
}

impl Drop for LocalSwitcher {
    fn drop(&mut self) {
        self.wait_until_stopped();
    }
}

impl Switcher for LocalSwitcher {
    fn switch(
        &mut self,
        switch: &Switch,
        wakes: &Sender<Wake>,
    ) -> Result<(Service, Option<Invitation>), String> {
        self.begin_stopping();
        let class = switch.class.as_ref();
        let paths = self.paths.as_ref().map(|paths| paths.of_class(class));
        if !switch.is_hosting {
            return Ok((Service::new(paths, runtime::PATIENCE), None));
        }
        self.wait_until_stopped();
        let options = (self.options)(class.is_some());
        let (server, _) =
            RunningServer::start(options, paths).map_err(|failure| failure.to_string())?;
        let service = server.host(HostClient(wakes.clone()));
        let invitation = server.invitation.clone();
        self.server = Some(server);
        self.awake = Some(Awake::keep(true));
        Ok((service, Some(invitation)))
    }
}
