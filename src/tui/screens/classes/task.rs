//! The questions that are answered before a class is hosted, made, renamed or deleted.

use super::{Cx, Msg};
use crate::{
    data::{Class, ClassFacts, ClassName, Error},
    tui::{Field, Key, Keymap, Switch, widgets::Dialog},
};

#[derive(Debug)]
pub(crate) enum Task {
    Host(Option<Class>, Option<ClassFacts>),
    Add,
    Rename(Class),
    Remove(Class, Option<ClassFacts>),
}

impl Task {
    pub(super) fn field(&self) -> Field {
        match self {
            Self::Rename(class) => Field::offering(&class.name),
            _ => Field::default(),
        }
    }

    pub(super) fn keys(&self) -> Keymap<Msg> {
        let form = |done: &str| Keymap::form(done, Msg::Answer, Msg::Type);
        match self {
            Self::Host(..) => Keymap::new()
                .show(&[Key::Enter, Key::Char('y')], "start hosting", Msg::Answer(true))
                .show(&[Key::Esc, Key::Char('n')], "cancel", Msg::Answer(false)),
            Self::Add => form("make it"),
            Self::Rename(_) => form("rename"),
            Self::Remove(..) => Keymap::confirm("delete it all", Msg::Answer),
        }
    }

    pub(super) fn dialog<'a>(&self, field: &'a Field) -> Dialog<'a> {
        match self {
            Self::Host(class, facts) => Dialog::new("Host", hosting(class.as_ref(), *facts)),
            Self::Add => Dialog::new("A new class", "Its name, such as 9A:").with_field(field),
            Self::Rename(_) => Dialog::new("Rename", "The class's new name:").with_field(field),
            Self::Remove(class, facts) => {
                Dialog::new("Delete a class?", class.removal_question(*facts))
            }
        }
    }

    /// Fails if the task needs a class's name, and `typed` is not one.
    pub(super) fn carry_out(&self, typed: &str, cx: &mut Cx<'_>) -> Result<(), Error> {
        match self {
            Self::Host(class, _) => cx.switch(Switch { class: class.clone(), is_hosting: true }),
            Self::Add => {
                let name: ClassName = typed.parse()?;
                cx.ask(move |service| service.add_class(&name), Msg::Added);
            }
            Self::Rename(class) => {
                let class = class.clone();
                let name: ClassName = typed.parse()?;
                cx.ask(move |service| service.rename_class(&class, &name), Msg::Renamed);
            }
            Self::Remove(class, _) => {
                let class = class.clone();
                let done = Msg::Removed(class.clone());
                cx.ask(move |service| service.remove_class(&class), |()| done);
            }
        }
        Ok(())
    }
}

/// What the host is agreeing to.
fn hosting(class: Option<&Class>, facts: Option<ClassFacts>) -> String {
    let network = "Other devices on this network will be able to join, with a code that the next \
                   screen shows. If a firewall asks, allow it.";
    let Some(class) = class else { return format!("Host a game with friends?\n\n{network}") };
    let name = &class.name;
    let question = match facts {
        Some(facts) if facts.is_in_lesson => format!("Go on with {name}'s lesson?"),
        Some(facts) if facts.pupils == 0 => {
            format!("Host {name}? It has no list, so every name will wait for your approval.")
        }
        _ => format!("Host {name}?"),
    };
    format!("{question}\n\n{network}")
}
