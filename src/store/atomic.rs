//! Replacing a file so that it is always either the old one or the new one.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use tempfile::NamedTempFile;

/// Replaces a file in one step. It follows a symbolic link and keeps the file's owner and
/// permissions. A new file is private to the user.
pub(super) fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    write_with(path, |file| file.write_all(contents))
}

/// This is [`write()`] for contents that come a part at a time.
pub(super) fn write_with(
    path: &Path,
    write_contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&target).ok();
    if existing.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe, such as /dev/stdout, must not be renamed over.
        return write_contents(&mut fs::File::create(&target)?);
    }
    let folder = super::paths::make_folder_for(&target)?;
    let mut file = replacement_for(&target, folder)?;
    write_contents(file.as_file_mut())?;
    let model = if existing.is_some() { &target } else { folder };
    super::paths::take_owner_from(model, file.as_file());
    if let Some(old) = existing {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&target)?;
    Ok(())
}

/// Fails if [`write()`] could not even begin.
pub(super) fn check(path: &Path) -> io::Result<()> {
    replacement_for(path, super::paths::make_folder_for(path)?).map(drop)
}

fn replacement_for(target: &Path, folder: &Path) -> io::Result<NamedTempFile> {
    if fs::metadata(target).is_ok_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // Only the error's kind is kept. Its text names the temporary file, which means nothing to the
    // user.
    Ok(NamedTempFile::new_in(folder).map_err(|error| error.kind())?)
}
