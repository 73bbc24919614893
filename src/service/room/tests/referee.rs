//! The property test's own account of who may hold each player. It goes by what guests are shown
//! and by what the host is told, and never by the room's seats.

use super::*;
use crate::store::PlayerId;

#[derive(Default)]
pub(super) struct Referee {
    /// The device that each player has been shown to, since the host last freed the name.
    holders: HashMap<PlayerId, Device>,
    /// The devices that the host has taken a name from, and has not given it to again.
    barred: Vec<(PlayerId, Device)>,
    /// The seat that each device last heard of.
    remembered: Vec<(Device, SeatId)>,
    lesson: i64,
    /// Whether a disk has failed since it last caught up, so that a kill may lose a decision.
    may_be_unsaved: bool,
}

impl Referee {
    pub(super) fn wake(&self, world: &mut World, device: Device) {
        if let Some(&(_, seat)) = self.remembered.iter().rfind(|(other, _)| *other == device) {
            let client = world.connect_from(device);
            world.send(client, Request::Return(seat));
        }
    }

    /// Kills the server. After a failed disk, the host has been warned that decisions may be lost.
    pub(super) fn restart(&mut self, world: World) -> World {
        let is_finishing = self.lesson != world.stored_lesson();
        if self.may_be_unsaved || is_finishing {
            self.holders.clear();
            self.barred.clear();
        }
        let world = world.restart();
        self.lesson = world.views[&HOST].host.lesson;
        self.may_be_unsaved = false;
        world
    }

    /// Has the host approve, release or remove a name, and waits for the answer as a host does.
    pub(super) fn while_host_decides(
        &mut self,
        world: &mut World,
        who: &PlayerName,
        decide: impl FnOnce(&mut World),
    ) {
        world.order(HostRequest::CatchUp);
        world.write_all();
        self.check(world);
        let player = world.room.players.named(who).and_then(Account::id);
        let lines = world.log.len();
        decide(world);
        world.write_all();
        let Some(player) = player else { return };
        let was_logged = |words| world.log[lines..].iter().any(|event| event.ends_with(words));
        if was_logged("was approved") {
            self.holders.remove(&player);
            self.barred.retain(|&(other, _)| other != player);
        } else if was_logged("is free for its owner") {
            self.barred.extend(self.holders.remove(&player).map(|device| (player, device)));
        } else if was_logged("was removed") {
            self.holders.remove(&player);
        }
    }

    /// No name is ever held by a device that the host did not allow.
    pub(super) fn check(&mut self, world: &World) {
        self.may_be_unsaved =
            world.room.disk_trouble.is_some() || (self.may_be_unsaved && !world.jobs.is_empty());
        let lesson = world.views[&HOST].host.lesson;
        if lesson != self.lesson {
            self.lesson = lesson;
            self.holders.clear();
            self.barred.clear();
        }
        for (client, connection) in &world.room.clients {
            let (Some(device), view) = (&connection.device, &world.views[client]) else { continue };
            let seat = view.seat.map(|seat| (device.clone(), seat));
            self.remembered.extend(seat.filter(|seat| !self.remembered.contains(seat)));
            if world.dismissed.contains_key(client) {
                continue;
            }
            let Some(player) = view.account.as_ref().and_then(Account::id) else { continue };
            assert!(!self.barred.contains(&(player, device.clone())), "{device} has it back");
            assert_eq!(self.holders.entry(player).or_insert(device.clone()), device);
        }
    }
}

impl World {
    fn stored_lesson(&self) -> i64 {
        let sql = rusqlite::Connection::open(self.home.path().join("namerace.db")).unwrap();
        sql.query_row("SELECT number FROM lesson", [], |row| row.get(0)).unwrap()
    }
}
