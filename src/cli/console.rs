//! This process's own streams, as plain mode and the password prompts use them.

use std::{
    io::{self, BufWriter, IsTerminal},
    sync::atomic::{AtomicBool, Ordering},
};

use crate::{
    data::Password,
    plain::{Console, Failure},
};

static ASKING: AtomicBool = AtomicBool::new(false);

pub(super) fn standard() -> Console<'static> {
    Console {
        input: Box::new(io::stdin().lock()),
        output: Box::new(BufWriter::new(io::stdout())),
        messages: Box::new(io::stderr()),
        echoes: io::stdin().is_terminal() && io::stdout().is_terminal(),
        password: Box::new(ask),
        listen: None,
        guest: None,
    }
}

/// Asks on standard error, which leaves standard output to the results. Only a yes is a yes.
pub(super) fn confirm(question: &str) -> io::Result<bool> {
    let echoes = is_attended();
    Console { output: Box::new(io::stderr()), echoes, ..standard() }.confirm(question)
}

/// Whether someone is there to see a question and to answer it.
pub(super) fn is_attended() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

pub(super) fn new_password() -> Result<Password, Failure> {
    let password = ask("New password: ")?.ok_or(Failure::refused("a password cannot be empty"))?;
    if ask("The password again: ")?.as_ref() != Some(&password) {
        return Err(Failure::refused("the two passwords differ"));
    }
    Ok(password)
}

fn ask(prompt: &str) -> Result<Option<Password>, Failure> {
    let no_terminal =
        || Failure::refused("a password is needed, and there is no terminal to ask on");
    // A script with every stream redirected must fail, not wait on the terminal behind it.
    if !(io::stdin().is_terminal() || io::stderr().is_terminal()) {
        return Err(no_terminal());
    }
    ASKING.store(true, Ordering::Relaxed);
    let answer = rpassword::prompt_password(prompt);
    ASKING.store(false, Ordering::Relaxed);
    match answer {
        Ok(text) => Ok(Password::new(&text)),
        Err(error) if error.kind() == io::ErrorKind::Interrupted => Err(Failure::Stopped(130)),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            Err(Failure::refused("no password was given"))
        }
        Err(_) => Err(no_terminal()),
    }
}

#[cfg_attr(not(unix), expect(dead_code))]
pub(super) fn is_asking_for_password() -> bool {
    ASKING.load(Ordering::Relaxed)
}
