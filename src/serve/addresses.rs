//! Which of this machine's addresses guests are most likely to reach. Nothing is sent to find out.

use std::{
    net::{IpAddr, Ipv4Addr},
    path::Path,
};

use if_addrs::{IfAddr, Interface};

use crate::tui::Address;

/// How the interfaces of virtual machines, containers and VPNs are usually named.
const VIRTUAL_NAMES: [&str; 16] = [
    "br-",
    "bridge",
    "docker",
    "lxc",
    "lxd",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "virtual",
    "vm",
    "wg",
    "zt",
];

/// An address, with the signs of whether its interface is real.
#[derive(Debug)]
struct Candidate {
    address: IpAddr,
    name: String,
    /// Whether it leads to one other machine and not to a network, as most VPNs do.
    is_tunnel: bool,
    /// Only Linux says.
    has_hardware: bool,
}

/// The likeliest comes first, unless the host has picked one.
pub(super) fn to_show(bound: IpAddr, picked: Option<Address>) -> Vec<Address> {
    let own = if bound.is_unspecified() { of_interfaces(bound) } else { vec![bound] };
    let mut addresses: Vec<Address> = own.into_iter().map(Address::Ip).collect();
    if let Some(picked) = picked {
        addresses.retain(|address| *address != picked);
        addresses.insert(0, picked);
    }
    if addresses.is_empty() {
        addresses.push(Address::Ip(Ipv4Addr::LOCALHOST.into()));
    }
    addresses
}

fn of_interfaces(bound: IpAddr) -> Vec<IpAddr> {
    let is_usable = |interface: &Interface| {
        let is_served = interface.ip().is_ipv4() || bound.is_ipv6();
        interface.is_oper_up() && !interface.is_loopback() && is_served
    };
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    ranked(interfaces.into_iter().filter(is_usable).map(Candidate::from).collect())
}

fn ranked(mut candidates: Vec<Candidate>) -> Vec<IpAddr> {
    candidates.sort_by_key(Candidate::doubts);
    candidates.into_iter().map(|candidate| candidate.address).collect()
}

impl From<Interface> for Candidate {
    fn from(interface: Interface) -> Self {
        let is_alone = matches!(&interface.addr, IfAddr::V4(address) if address.prefixlen == 32);
        Self {
            address: interface.ip(),
            is_tunnel: interface.is_p2p() || is_alone,
            has_hardware: Path::new("/sys/class/net").join(&interface.name).join("device").exists(),
            name: interface.name.to_lowercase(),
        }
    }
}

impl Candidate {
    /// The reasons to think that guests cannot reach it, the weightiest first.
    fn doubts(&self) -> [bool; 6] {
        let IpAddr::V4(address) = self.address else { return [true; 6] };
        let has_virtual_name = VIRTUAL_NAMES.iter().any(|start| self.name.starts_with(start));
        // On a real network the first address is the router's. On a virtual one it is ours.
        let is_gateway = address.octets()[3] == 1;
        [
            address.is_link_local(),
            has_virtual_name || self.is_tunnel,
            !self.has_hardware,
            is_gateway,
            !address.is_private(),
            // Home routers hand these out, and VPNs seldom do.
            address.octets()[0] != 192,
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn candidate(name: &str, address: &str) -> Candidate {
        let address = address.parse().unwrap();
        Candidate { address, name: name.to_owned(), is_tunnel: false, has_hardware: false }
    }

    #[test]
    fn a_real_interface_comes_before_any_kind_of_virtual_one() {
        let others = [
            candidate("vboxnet0", "192.168.56.1"),
            // VirtualBox's, as Windows names it.
            candidate("ethernet 2", "192.168.56.1"),
            candidate("docker0", "172.17.0.1"),
            candidate("tun0", "10.8.0.6"),
            candidate("hamachi", "25.1.2.3"),
            candidate("ethernet", "169.254.3.4"),
            Candidate { is_tunnel: true, ..candidate("work", "192.168.200.7") },
        ];
        for other in others {
            let real = candidate("wi-fi", "172.20.4.31");
            let wanted = real.address;
            let name = other.name.clone();
            assert_eq!(ranked(vec![other, real])[0], wanted, "{name}");
        }
    }

    #[test]
    fn hardware_counts_for_more_than_the_look_of_an_address() {
        let wired = Candidate { has_hardware: true, ..candidate("enp3s0", "131.111.8.1") };
        let wanted = wired.address;
        assert_eq!(ranked(vec![candidate("corp0", "192.168.7.9"), wired])[0], wanted);
    }

    #[test]
    fn the_address_that_the_host_picks_comes_first() {
        let shown = |picked: &str| {
            let addresses = to_show(Ipv4Addr::LOCALHOST.into(), picked.parse().ok());
            addresses.iter().map(Address::to_string).collect::<Vec<_>>()
        };
        assert_eq!(shown("10.1.2.3"), ["10.1.2.3", "127.0.0.1"]);
        assert_eq!(shown("Maths.school.example"), ["maths.school.example", "127.0.0.1"]);
        assert_eq!(shown("127.0.0.1"), ["127.0.0.1"]);
        for wrong in ["", "10.1.2", "http://maths", "maths:8080", "two words"] {
            assert!(wrong.parse::<Address>().is_err(), "{wrong}");
        }
    }
}
