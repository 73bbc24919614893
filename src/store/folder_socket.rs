//! A Linux socket that is named after a server's data folder.
//!
//! It is an abstract socket, so it is in no folder and ends with its process. It keeps a second
//! server away even after the folder and its lock file have been deleted, and `namerace host`
//! reaches the server through it.

use std::{
    fs::{self, File},
    io,
    os::{
        linux::net::SocketAddrExt,
        unix::{
            fs::{FileExt, MetadataExt},
            net::{SocketAddr, UnixListener, UnixStream},
        },
    },
    path::Path,
};

use blake2::{Blake2b256, Digest};

use super::{database::Store, paths::LOCK};
use crate::data::Error;

#[derive(Debug)]
pub(super) struct FolderSocket {
    name: String,
    listener: UnixListener,
}

impl FolderSocket {
    /// Fails only if another server has the name. Where such sockets are not allowed there is none.
    pub(super) fn bind(folder: &Path) -> io::Result<Option<Self>> {
        let bind = || {
            let name = name_for(folder)?;
            let listener = UnixListener::bind_addr(&SocketAddr::from_abstract_name(&name)?)?;
            io::Result::Ok(Self { name, listener })
        };
        match bind() {
            Err(error) if error.kind() == io::ErrorKind::AddrInUse => Err(error),
            bound => Ok(bound.ok()),
        }
    }

    pub(super) fn listener(&self) -> io::Result<UnixListener> {
        self.listener.try_clone()
    }

    /// A service manager may show the server other mounts than a command sees, so the command
    /// reads the name instead of working it out.
    pub(super) fn write_name_to(&self, lock: &File) -> io::Result<()> {
        lock.set_len(0)?;
        lock.write_all_at(self.name.as_bytes(), 0)
    }
}

fn name_for(folder: &Path) -> io::Result<String> {
    let path = folder.canonicalize()?;
    // Containers may have different folders at one path, and the parent's number tells them apart.
    let parent = fs::metadata(path.parent().unwrap_or(&path))?;
    let digest =
        Blake2b256::digest(format!("{} {} {}", parent.dev(), parent.ino(), path.display()));
    let digits: Vec<String> = digest.iter().map(|byte| format!("{byte:02x}")).collect();
    Ok(format!("namerace-{}", digits.concat()))
}

impl Store {
    /// A connection to the server that is using this folder.
    pub(crate) fn connect_to_server(&self) -> Result<UnixStream, Error> {
        let lock = self.paths()?.database.with_file_name(LOCK);
        let connect =
            || UnixStream::connect_addr(&SocketAddr::from_abstract_name(fs::read(&lock)?)?);
        connect().map_err(|error| {
            if error.kind() == io::ErrorKind::PermissionDenied {
                return Error::file(&lock)(error);
            }
            let folder = lock.parent().unwrap_or(&lock).display();
            Error::Refused(format!(
                "no server is using {folder}; NAMERACE_HOME names another folder"
            ))
        })
    }
}
