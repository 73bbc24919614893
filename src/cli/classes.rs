//! `classes`, and `--class`.

use clap::Subcommand;
use jiff::Timestamp;
use serde_json::json;

use super::{args::Json, console, output};
use crate::{
    data::{Class, ClassFacts, ClassName},
    plain::Failure,
    service::{ListedClass, Service},
    store::{Paths, Store},
};

#[derive(Debug, Subcommand)]
pub(super) enum ClassesCommand {
    /// Make a class, with an empty list
    Add {
        /// Any name of up to 60 characters, such as 9A or 8/C
        name: String,
    },
    /// Change a class's name
    Rename {
        /// A class
        name: String,
        /// What to call it from now on
        new_name: String,
    },
    /// Delete a class, with its list, games, scores and workbooks
    Remove {
        /// A class
        name: String,
        /// Do not ask first
        #[arg(long, short)]
        yes: bool,
    },
}

/// The files of the class that `--class` names, or without it those of no class.
pub(super) fn paths_of(name: Option<&str>) -> Result<Option<Paths>, Failure> {
    let paths = Paths::find();
    let Some(name) = name else { return Ok(paths) };
    let class = find(&Store::new(paths.clone()), name)?;
    Ok(paths.map(|paths| paths.of_class(Some(&class))))
}

fn find(store: &Store, name: &str) -> Result<Class, Failure> {
    Ok(store.class_named(&parse(name)?)?)
}

pub(super) fn parse(name: &str) -> Result<ClassName, Failure> {
    name.parse().map_err(Failure::usage)
}

pub(super) fn list(service: &Service, format: &Json) -> Result<(), Failure> {
    let readable = |(class, facts): ListedClass| (class, facts.map_err(output::warn).ok());
    let classes: Vec<_> = service.classes()?.into_iter().map(readable).collect();
    let pupils = |facts: &Option<ClassFacts>| facts.map(|facts| facts.pupils);
    let last_met = |facts: &Option<ClassFacts>| Some(facts.as_ref()?.last_met?.to_string());
    if format.json {
        let entries = classes.iter().map(|(class, facts)| {
            json!({ "name": class.name.as_str(), "pupils": pupils(facts), "last_met": last_met(facts) })
        });
        return output::json(&entries.collect::<Vec<_>>());
    }
    let rows = classes.iter().map(|(class, facts)| {
        let pupils = pupils(facts).map(|count| count.to_string());
        [class.name.to_string(), pupils.unwrap_or_default(), last_met(facts).unwrap_or_default()]
    });
    let empty = "No classes yet. Add one with `namerace classes add NAME`.";
    output::table(["Class", "Pupils", "Last met"], rows, empty)
}

pub(super) fn change(store: &Store, command: ClassesCommand) -> Result<(), Failure> {
    output::line(match command {
        ClassesCommand::Add { name } => {
            format!("Added the class {}.", store.add_class(&parse(&name)?)?.name)
        }
        ClassesCommand::Rename { name, new_name } => {
            let class = find(store, &name)?;
            let renamed = store.rename_class(&class, &parse(&new_name)?)?;
            format!("{} is now {}.", class.name, renamed.name)
        }
        ClassesCommand::Remove { name, yes } => {
            let class = find(store, &name)?;
            if !yes {
                confirm_removal(store, &class)?;
            }
            store.remove_class(&class)?;
            format!("Deleted the class {}, and all its data.", class.name)
        }
    })
}

fn confirm_removal(store: &Store, class: &Class) -> Result<(), Failure> {
    let facts = store.of_class(Some(class)).class_facts(Timestamp::now()).ok();
    if console::confirm(&class.removal_question(facts))? {
        return Ok(());
    }
    let advice = if console::is_attended() { "" } else { ". --yes deletes without asking" };
    Err(Failure::refused(format_args!("nothing was deleted{advice}")))
}
