//! The servers that the menu starts, here on 127.0.0.1.

use std::net::{Ipv4Addr, TcpListener, TcpStream};

use super::*;
use crate::{runtime::Switcher, serve::LocalSwitcher, tui::Switch};

fn on_loopback(is_for_class: bool) -> Options {
    let options = crate::cli::serve::menu_options(is_for_class);
    assert!(options.address.ip().is_unspecified() && options.web_port == Some(8080));
    Options { address: (Ipv4Addr::LOCALHOST, 0).into(), web_port: Some(0), ..options }
}

#[test]
fn a_class_gets_a_page_a_code_and_approval_and_its_server_stops_at_the_next_switch() {
    let home = tempfile::tempdir().unwrap();
    let paths = Some(Paths::within(home.path(), home.path()));
    let store = Store::new(paths.clone());
    let class = store.add_class(&"9A".parse().unwrap()).unwrap();
    let mut switcher = LocalSwitcher::new(paths, on_loopback);
    let (wakes, _inbox) = std::sync::mpsc::channel();
    for class in [None, Some(class.clone())] {
        let is_for_class = class.is_some();
        let (host, invitation) =
            switcher.switch(&Switch { class, is_hosting: true }, &wakes).unwrap();
        let invitation = invitation.unwrap();
        assert!(invitation.code.is_some());
        assert_eq!(host.look().unwrap().host.needs_approval, is_for_class);
        TcpStream::connect((Ipv4Addr::LOCALHOST, invitation.web_port.unwrap())).unwrap();
    }
    assert!(store.remove_class(&class).is_err());
    switcher.switch(&Switch { class: None, is_hosting: false }, &wakes).unwrap();
    wait_until(|| store.remove_class(&class).is_ok());

    // A copy that still has the class open must not bring its folder back.
    let error = store.of_class(Some(&class)).add_player(&name("Ann"), None).unwrap_err();
    assert_eq!(error.to_string(), "the class 9A has been removed");
}

#[test]
fn a_busy_port_moves_to_a_free_one() {
    let busy = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = busy.local_addr().unwrap();
    let party = Party::with(|options| {
        options.address = address;
        options.web_port = Some(address.port());
        options.may_move_ports = true;
    });
    let invitation = &party.server.invitation;
    assert!(invitation.port != address.port() && invitation.web_port != Some(address.port()));
    party.in_plain_lobby("Ann");
}
