//! A server's hold on its data folder: the lock that keeps a second server away, and the host key.

use std::{
    fs::{self, File, TryLockError},
    io,
};

#[cfg(target_os = "linux")]
use super::folder_socket::FolderSocket;
use super::{
    atomic,
    database::Store,
    paths::{self, LOCK},
};
use crate::data::Error;

#[derive(Debug)]
pub(crate) struct Claim {
    host_key: String,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "it only has to be held"))]
    lock: FolderLock,
}

/// While one of these is held, no server can start in the folder.
#[derive(Debug)]
pub(super) struct FolderLock {
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "it only has to be held"))]
    file: File,
    #[cfg(target_os = "linux")]
    socket: Option<FolderSocket>,
}

impl Store {
    /// `make_key` is called if there is no host key yet.
    pub(crate) fn claim_for_server(
        &self,
        make_key: impl FnOnce() -> io::Result<String>,
    ) -> Result<Claim, Error> {
        let database = &self.paths()?.database;
        let in_use = || {
            let reason = io::Error::other("another server is using this folder");
            Error::file(&database.with_file_name(LOCK))(reason)
        };
        let lock = self.lock_folder()?.ok_or_else(in_use)?;
        self.check_writable()?;
        let key = self.paths()?.host_key();
        if !key.exists() {
            let text = make_key().map_err(Error::file(&key))?;
            atomic::write(&key, text.as_bytes()).map_err(Error::file(&key))?;
        }
        #[cfg(target_os = "linux")]
        if let Some(socket) = &lock.socket {
            // Without the note, `namerace host` says that it cannot find the server.
            let _ = socket.write_name_to(&lock.file);
        }
        Ok(Claim { host_key: fs::read_to_string(&key).map_err(Error::file(&key))?, lock })
    }

    /// Returns `None` if a server is using the folder.
    pub(super) fn lock_folder(&self) -> Result<Option<FolderLock>, Error> {
        let database = &self.paths()?.database;
        let folder = paths::make_folder_for(database).map_err(Error::file(database))?;
        #[cfg(target_os = "linux")]
        let Ok(socket) = FolderSocket::bind(folder) else { return Ok(None) };
        let path = folder.join(LOCK);
        let file = paths::open_private(&path).map_err(Error::file(&path))?;
        // A file system with no locks is no reason to refuse the only server.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Ok(None);
        }
        Ok(Some(FolderLock {
            file,
            #[cfg(target_os = "linux")]
            socket,
        }))
    }
}

impl Claim {
    pub(crate) fn host_key(&self) -> &str {
        &self.host_key
    }

    /// Where `namerace host` connects.
    #[cfg(target_os = "linux")]
    pub(crate) fn control_socket(&self) -> Option<std::os::unix::net::UnixListener> {
        self.lock.socket.as_ref()?.listener().ok()
    }
}
