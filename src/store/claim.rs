//! A server's hold on its data folder: the lock that keeps a second server away, and the host key.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

#[cfg(target_os = "linux")]
use super::folder_socket::FolderSocket;
use super::{
    atomic,
    database::Store,
    error::Error,
    paths::{self, LOCK},
};

#[derive(Debug)]
pub(crate) struct Claim {
    folder: PathBuf,
    host_key: String,
    lock: File,
    #[cfg(target_os = "linux")]
    socket: Option<FolderSocket>,
}

const HOST_KEY: &str = "host_key";

impl Store {
    /// `make_key` is called if the folder has no host key yet.
    pub(crate) fn claim_for_server(
        &self,
        make_key: impl FnOnce() -> io::Result<String>,
    ) -> Result<Claim, Error> {
        let database = &self.paths()?.database;
        let folder = paths::make_folder_for(database).map_err(Error::file(database))?;
        let lock = lock(folder)?;
        #[cfg(target_os = "linux")]
        let socket = FolderSocket::bind(folder).map_err(|_| in_use(folder))?;
        self.check_writable()?;
        let key = folder.join(HOST_KEY);
        if !key.exists() {
            let text = make_key().map_err(Error::file(&key))?;
            atomic::write(&key, text.as_bytes()).map_err(Error::file(&key))?;
        }
        let claim = Claim {
            folder: folder.to_owned(),
            host_key: fs::read_to_string(&key).map_err(Error::file(&key))?,
            lock,
            #[cfg(target_os = "linux")]
            socket,
        };
        #[cfg(target_os = "linux")]
        claim.note_socket();
        Ok(claim)
    }
}

impl Claim {
    pub(crate) fn host_key(&self) -> &str {
        &self.host_key
    }

    /// If the folder has been deleted or replaced, this locks the new one and puts the host key in
    /// it. It fails if another server has got there first.
    pub(crate) fn renew(&mut self) -> Result<(), Error> {
        if is_at(&self.lock, &self.folder.join(LOCK)) {
            return Ok(());
        }
        let key = self.folder.join(HOST_KEY);
        paths::make_folder_for(&key).map_err(Error::file(&key))?;
        let lock = lock(&self.folder)?;
        if !key.exists() {
            atomic::write(&key, self.host_key.as_bytes()).map_err(Error::file(&key))?;
        }
        self.lock = lock;
        #[cfg(target_os = "linux")]
        self.note_socket();
        Ok(())
    }

    /// Where `namerace host` connects.
    #[cfg(target_os = "linux")]
    pub(crate) fn control_socket(&self) -> Option<std::os::unix::net::UnixListener> {
        self.socket.as_ref()?.listener().ok()
    }

    #[cfg(target_os = "linux")]
    fn note_socket(&self) {
        if let Some(socket) = &self.socket {
            // Without the note, `namerace host` says that it cannot find the server.
            let _ = socket.write_name_to(&self.lock);
        }
    }
}

fn lock(folder: &Path) -> Result<File, Error> {
    let path = folder.join(LOCK);
    let file = paths::open_private(&path).map_err(Error::file(&path))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(in_use(folder)),
        // A file system with no locks is no reason to refuse the only server.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

fn in_use(folder: &Path) -> Error {
    Error::file(&folder.join(LOCK))(io::Error::other("another server is using this folder"))
}

/// Whether an open file is still the one that a path leads to.
#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    match (file.metadata(), fs::metadata(path)) {
        (Ok(held), Ok(found)) => held.dev() == found.dev() && held.ino() == found.ino(),
        _ => false,
    }
}

#[cfg(not(unix))]
fn is_at(_: &File, path: &Path) -> bool {
    path.exists()
}
