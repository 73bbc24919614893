//! The commands that open a game or the coach, and `games`.

use std::io::{self, IsTerminal};

use serde::Serialize;

use super::{
    args::{self, Mode, Play},
    console, output,
};
use crate::{
    data::{GameId, Settings, Summary},
    plain::{self, Failure},
    play::{Draft, Keyword, PlayerName, narrate},
    runtime,
    serve::LocalSwitcher,
    service::{Admission, Entry, Service},
    store::{Paths, Store},
    tui::{Puzzles, Route},
};

pub(super) fn play(play: Play, service: &Service, paths: Option<Paths>) -> Result<(), Failure> {
    let (settings, warning) = service.settings();
    let size = play.flags.board.for_game(play.flags.game);
    let rounds = play.flags.length.for_game(play.flags.game);
    let variant = settings.variant(play.flags.game, play.flags.rules).with(size, rounds);
    let draft = Draft {
        variant,
        level: play.flags.level.unwrap_or(settings.level),
        people: people(&play.players)?,
        seed: play.seed,
    };

    // The setup screen can offer a size that fits, but a flag that does not fit is a mistake.
    if let Err(error) = draft.variant.start()
        && (play.mode.plain || size.is_some())
    {
        let spots = variant.size;
        let fits = spots.nearest_for_tactics();
        return Err(Failure::usage(format_args!("{error}, not {spots}: try --spots {fits}")));
    }

    output::ignored(
        play.flags.level.is_some() && !variant.has_decisions(),
        "--level",
        "under Tactics or in Name Chain",
    );
    output::ignored(
        play.flags.rules.is_some_and(|rules| rules != variant.rules),
        "--rules",
        "in a game that has them",
    );

    if play.mode.plain {
        if let Some(warning) = warning {
            output::warn(warning);
        }
        plain::play(&mut console::standard(), service, &settings, draft)?;
        return Ok(());
    }
    require_terminal()?;
    if variant.kind.has_leaderboard() {
        for name in &draft.people {
            let admission = service.sign_in(name, None, Entry::Play(variant.kind));
            if let Ok(Admission::Unlisted(name)) = admission {
                return Err(plain::unlisted(service, &name));
            }
        }
    }
    full_screen(paths, Route::GivenSetup(draft))
}

fn people(names: &[String]) -> Result<Vec<PlayerName>, Failure> {
    let people = names.iter().map(|text| args::name(text)).collect::<Result<Vec<_>, _>>()?;
    match &people[..] {
        [_, _, _, ..] => {
            Err(Failure::usage("there are only two seats: give --player once or twice"))
        }
        [a, b] if a == b => Err(Failure::usage(format_args!("{a} cannot take both seats"))),
        _ => Ok(people),
    }
}

pub(super) fn resume(
    id: Option<GameId>,
    mode: &Mode,
    service: &Service,
    paths: Option<Paths>,
) -> Result<(), Failure> {
    if !mode.plain {
        require_terminal()?;
    }

    let id = match id {
        Some(id) => id,
        None => {
            let none = || Failure::refused("there is no unfinished game to resume");
            service.latest_unfinished()?.ok_or_else(none)?.id
        }
    };
    let stored = service.game(id)?;
    if stored.session.is_over() {
        let advice = format!("`namerace replay {id}` shows it again");
        return Err(Failure::refused(format_args!("game {id} is finished; {advice}")));
    }
    if mode.plain {
        plain::resume(&mut console::standard(), service, &plain_settings(service), &stored)?;
        return Ok(());
    }

    full_screen(paths, Route::Resume(stored.id, stored.session.setup().clone()))
}

pub(super) fn replay(
    id: GameId,
    mode: &Mode,
    service: &Service,
    paths: Option<Paths>,
) -> Result<(), Failure> {
    if !mode.plain {
        require_terminal()?;
    }
    let stored = service.game(id)?;

    if !stored.session.is_over() {
        let advice = format!("`namerace resume {id}` goes on with it");
        return Err(Failure::refused(format_args!("game {id} is not finished; {advice}")));
    }
    if mode.plain {
        return plain::replay(&mut console::standard(), &plain_settings(service), &stored.session);
    }
    full_screen(paths, Route::Replay(Box::new(stored.session)))
}

pub(super) fn daily(
    player: Option<&str>,
    day: Option<jiff::civil::Date>,
    mode: &Mode,
    service: &Service,
    paths: Option<Paths>,
) -> Result<(), Failure> {
    let name = player.map(args::name).transpose()?;
    if mode.plain {
        let mut console = console::standard();
        return plain::daily(&mut console, service, &plain_settings(service), name, day);
    }
    full_screen(paths, Route::PuzzleSignIn(name, Puzzles::Daily(day)))
}

pub(super) fn puzzles(
    player: Option<&str>,
    mode: &Mode,
    service: &Service,
    paths: Option<Paths>,
) -> Result<(), Failure> {
    let name = player.map(args::name).transpose()?;
    if mode.plain {
        return plain::puzzles(&mut console::standard(), service, &plain_settings(service), name);
    }
    full_screen(paths, Route::PuzzleSignIn(name, Puzzles::Run))
}

pub(super) fn lessons(mode: &Mode, service: &Service, paths: Option<Paths>) -> Result<(), Failure> {
    if mode.plain {
        return plain::lessons(&mut console::standard(), service, &plain_settings(service));
    }
    full_screen(paths, Route::Lessons(None))
}

pub(super) fn plain_menu(paths: Option<Paths>) -> Result<(), Failure> {
    super::signals::exit_on_signal();
    let service = Service::new(paths, Store::PATIENCE);
    plain::menu(&mut console::standard(), &service, plain_settings(&service))
}

fn plain_settings(service: &Service) -> Settings {
    let (settings, warning) = service.settings();
    if let Some(warning) = warning {
        output::warn(warning);
    }
    settings
}

pub(super) fn require_terminal() -> Result<(), Failure> {
    let dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() || dumb {
        let advice = "Without one, use `namerace --plain`";
        return Err(Failure::usage(format_args!("the full-screen app needs a terminal. {advice}")));
    }
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() {
        let advice = "Turn off \"Use legacy console\" in its properties, or use `namerace --plain`";
        return Err(Failure::usage(format_args!("this window cannot show the game. {advice}")));
    }
    Ok(())
}

pub(super) fn full_screen(paths: Option<Paths>, start: Route) -> Result<(), Failure> {
    require_terminal()?;
    let switcher = Box::new(LocalSwitcher::new(paths.clone(), super::serve::menu_options));
    let ending = runtime::run(start, |_| Service::new(paths, runtime::PATIENCE), Some(switcher));
    ended(ending.map_err(|report| Failure::refused(format!("{report:#}")))?)
}

pub(super) fn ended(ending: runtime::Ending) -> Result<(), Failure> {
    for warning in ending.warnings {
        output::warn(warning);
    }
    if let Some(report) = ending.report {
        output::line(narrate::printable(report))?;
    }
    match ending.status {
        0 => Ok(()),
        status => Err(Failure::Stopped(status)),
    }
}

pub(super) fn list(store: &Store, format: &args::Format) -> Result<(), Failure> {
    #[derive(Serialize)]
    struct Entry<'a> {
        id: GameId,
        game: &'a str,
        players: [&'a str; 2],
        points: [u16; 2],
        winner: Option<&'a str>,
        ending: Option<&'a str>,
    }

    fn entry(game: &Summary) -> Entry<'_> {
        let names = game.setup.names();
        Entry {
            id: game.id,
            game: game.setup.variant.kind.word(),
            players: names.0,
            points: game.points.0,
            winner: game.winner.map(|side| names[side]),
            ending: game.winner.map(|_| game.finish.word()),
        }
    }

    let games = store.all_games()?;
    if format.csv {
        return output::csv(store, csv(&games), &format.csv_flags);
    }
    if format.json {
        return output::json(&games.iter().map(entry).collect::<Vec<_>>());
    }
    let row = |game: &Summary| {
        let Entry { id, players, winner, .. } = entry(game);
        [
            id.to_string(),
            game.day.to_string(),
            game.setup.variant.describe(),
            players.join(" v "),
            narrate::pair(game.points),
            winner.unwrap_or("(unfinished)").to_owned() + &game.finish.mark(),
        ]
    };
    let headings = ["Id", "Date", "Game", "Players", "Points", "Winner"];
    output::table(headings, games.iter().map(row), "No games yet.")
}

fn csv(games: &[Summary]) -> Vec<u8> {
    let headings = [
        "id",
        "date",
        "game",
        "rules",
        "size",
        "level",
        "first",
        "second",
        "first_points",
        "second_points",
        "winner",
        "rounds",
        "ending",
    ];
    let mut sheet = crate::store::Sheet::new(&headings);
    for Summary { id, setup, points, winner, finish, day } in games {
        let variant = setup.variant;
        let names = setup.names();
        let size = variant.board().map(|_| variant.size.to_string()).unwrap_or_default();
        sheet.row(&[
            id.to_string().as_str(),
            &day.to_string(),
            variant.kind.word(),
            variant.rules.word(),
            &size,
            setup.computer_level().map_or("", Keyword::word),
            names.0[0],
            names.0[1],
            &points.0[0].to_string(),
            &points.0[1].to_string(),
            winner.map_or("", |side| names[side]),
            if variant.kind.has_one_round() { variant.rounds.word() } else { "" },
            winner.map_or("", |_| finish.word()),
        ]);
    }
    sheet.finish()
}
