//! Turning the errors of files and of SQLite into the user's words.

use std::{io, path::Path};

use rusqlite::ErrorCode;

use crate::data::{Error, Fault};

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        let fault = match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Fault::Damaged,
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Fault::Locked,
            Some(ErrorCode::DiskFull) => Fault::Full,
            Some(_) => Fault::Other,
            None => Fault::BadValue,
        };
        Self::Sql { fault, cause: error.to_string() }
    }
}

impl Error {
    pub(super) fn file(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause: cause.to_string() }
    }

    pub(super) fn in_file(self, path: &Path) -> Self {
        let Self::Sql { fault, cause } = self else { return self };
        let path = path.to_owned();
        match fault {
            Fault::Damaged => Self::Damaged(path),
            Fault::Locked => Self::Locked(path),
            Fault::Full => Self::Full(path),
            Fault::BadValue | Fault::Other => Self::Database { path, cause },
        }
    }
}
