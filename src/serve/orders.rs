//! The host's commands as lines of text, for a server that has no screen.

use crate::{
    plain::Failure,
    play::{PlayerName, narrate, tournament::Tournament},
    service::Service,
};

const COMMANDS: &str = "the commands are: tournament GAME [tactics] MINUTES, end, who, \
                        remove NAME, allow NAME, reset NAME";

/// Returns the lines of the answer, which most commands do not have.
pub(super) fn obey(service: &Service, line: &str) -> Result<Vec<String>, Failure> {
    let (command, rest) = narrate::first_word(line);
    let name = || rest.parse::<PlayerName>().map_err(Failure::usage);
    match command {
        "" => {}
        "tournament" => {
            let (settings, _) = service.settings();
            let (variant, minutes) = settings.named_variant(rest).map_err(Failure::usage)?;
            let length = Tournament::parse_length(minutes).map_err(Failure::usage)?;
            service.start_tournament(variant, length)?;
        }
        "end" => service.end_tournament()?,
        "who" => return who(service),
        "remove" => service.remove_guest(&name()?)?,
        "allow" => service.let_back(&name()?)?,
        "reset" => service.reset_password(&name()?)?,
        _ => return Err(Failure::usage(COMMANDS)),
    }
    Ok(Vec::new())
}

fn who(service: &Service) -> Result<Vec<String>, Failure> {
    let view = service.look()?;
    let here =
        view.people.iter().map(|person| format!("{} ({})", person.name, person.status(None)));
    let removed = view.removed.iter().map(|name| format!("{name} (removed)"));
    let lines: Vec<String> = here.chain(removed).collect();
    Ok(if lines.is_empty() { vec!["nobody is here".to_owned()] } else { lines })
}
