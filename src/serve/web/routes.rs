//! What each request does. Nothing is ever read from the disk to be served.

use std::sync::Arc;

use hyper::{Method, StatusCode, header};

use super::{
    Caller, Site,
    http::{self, Refusal, Request, Response},
    program::PageProgram,
    protocol::{Choices, Credentials, Join, Listed, OfferedSeat},
    token::{self, VisitToken},
    visit::{self, Visit},
};
use crate::{
    data::Password,
    serve::guest::Guest,
    service::{Connection, lock},
    store::Device,
};

/// A module is always read as UTF-8.
const SCRIPT: &str = "text/javascript";
/// Each of the page's files, with its path and its type.
const FILES: [(&str, &str, &str); 11] = [
    ("/", "text/html; charset=utf-8", include_str!("../../../assets/web/index.html")),
    ("/style.css", "text/css", include_str!("../../../assets/web/style.css")),
    ("/main.js", SCRIPT, include_str!("../../../assets/web/main.js")),
    ("/dom.js", SCRIPT, include_str!("../../../assets/web/dom.js")),
    ("/memory.js", SCRIPT, include_str!("../../../assets/web/memory.js")),
    ("/link.js", SCRIPT, include_str!("../../../assets/web/link.js")),
    ("/screen.js", SCRIPT, include_str!("../../../assets/web/screen.js")),
    ("/controls.js", SCRIPT, include_str!("../../../assets/web/controls.js")),
    ("/buttons.js", SCRIPT, include_str!("../../../assets/web/buttons.js")),
    ("/form.js", SCRIPT, include_str!("../../../assets/web/form.js")),
    ("/plain.js", SCRIPT, include_str!("../../../assets/web/plain.js")),
];
/// A longer list of players is not offered, since nobody could find their name in it.
const LONGEST_CLASS_LIST: usize = 500;
const BUSY: Refusal =
    (StatusCode::SERVICE_UNAVAILABLE, "The server is too busy just now. Try again.");

pub(super) async fn answer(site: &Arc<Site>, caller: &Caller, request: Request) -> Response {
    route(site, caller, request).await.unwrap_or_else(http::refuse)
}

async fn route(site: &Arc<Site>, caller: &Caller, request: Request) -> Result<Response, Refusal> {
    http::check_origin(site, caller, &request)?;
    match (request.method(), request.uri().path()) {
        (&Method::POST, "/names") => names(site, caller, request).await,
        (&Method::POST, "/leave") => leave(site, caller, request).await,
        (&Method::POST, "/visit") => join(site, caller, request).await,
        (&Method::POST, "/updates") => updates(site, caller, request).await,
        (&Method::POST, "/input") => input(site, request).await,
        (&Method::POST, "/close") => {
            visit_of(site, &request)?.close();
            Ok(http::taken())
        }
        (&Method::GET | &Method::HEAD, wanted) => {
            let file = FILES.into_iter().find(|&(path, ..)| path == wanted);
            let (_, kind, content) =
                file.ok_or((StatusCode::NOT_FOUND, "There is no such page."))?;
            Ok(http::file(kind, content, http::accepts_gzip(&request)))
        }
        _ => Err((StatusCode::METHOD_NOT_ALLOWED, "That request is not understood.")),
    }
}

/// Lets in a browser that has the right code.
async fn admit(
    site: &Site,
    caller: &Caller,
    given: &Credentials,
) -> Result<(Guest, Device), Refusal> {
    let guest = Guest::arrive(&site.server, caller.address).ok_or(BUSY)?;
    let no_device = (StatusCode::BAD_REQUEST, "This page is out of date. Reload it.");
    let device = token::device(&given.device).ok_or(no_device)?;
    if let Some(check) = guest.code_check() {
        // Asking whether there is a code is not a guess at it.
        if given.code.trim().is_empty() {
            return Err((StatusCode::UNAUTHORIZED, "Type the code that is on the host's screen."));
        }
        if !check.is_right(&given.code).await {
            return Err((StatusCode::FORBIDDEN, "That is not the code on the host's screen."));
        }
    }
    Ok((guest, device))
}

async fn names(site: &Site, caller: &Caller, request: Request) -> Result<Response, Refusal> {
    let may_compress = http::accepts_gzip(&request);
    let (room, players) = ask_room(site, caller, request, |connection| {
        // Without these, a guest can still type their name.
        let players = connection.class_list().unwrap_or_default();
        // Asking for the list has brought the view up to date.
        (connection.view(), players)
    })
    .await?;
    let players = if players.len() <= LONGEST_CLASS_LIST { &players[..] } else { &[] };
    let choices = Choices {
        has_code: site.server.code.is_some(),
        seats: room
            .own_seats
            .iter()
            .map(|seat| OfferedSeat { id: seat.id, name: seat.name.as_str() })
            .collect(),
        players: players
            .iter()
            .map(|player| Listed {
                name: player.name.as_str(),
                protected: player.has_password,
                is_in_use: room.held_elsewhere.contains(&player.name),
            })
            .collect(),
    };
    Ok(http::json(serde_json::to_vec(&choices).map_err(|_| BUSY)?, may_compress))
}

async fn leave(site: &Site, caller: &Caller, request: Request) -> Result<Response, Refusal> {
    ask_room(site, caller, request, Connection::make_way).await?.map_err(|_| BUSY)?;
    Ok(http::taken())
}

/// Admits the browser that made a request, and asks the room something for it.
async fn ask_room<T: Send + 'static>(
    site: &Site,
    caller: &Caller,
    request: Request,
    ask: fn(&Connection) -> T,
) -> Result<T, Refusal> {
    let (credentials, _) = http::read_json(request, site.server.limits).await?;
    // The guest is kept, so that the request counts against its address until it is answered.
    let (guest, device) = admit(site, caller, &credentials).await?;
    let connection = guest.connection();
    connection.identify(device, None);
    tokio::task::spawn_blocking(move || ask(&connection)).await.map_err(|_| BUSY)
}

async fn join(site: &Arc<Site>, caller: &Caller, request: Request) -> Result<Response, Refusal> {
    let (Join { credentials, seat, name, is_sure, password, size }, _) =
        http::read_json(request, site.server.limits).await?;
    let (guest, device) = admit(site, caller, &credentials).await?;
    let token = VisitToken::new().ok_or(BUSY)?;
    let program =
        PageProgram { device, seat, name, is_sure, password: Password::new(&password), size };
    let answer = serde_json::to_vec(&token.0).map_err(|_| BUSY)?;
    visit::begin(Arc::clone(site), guest, token, program);
    Ok(http::json(answer, false))
}

/// The visit whose token a request has.
fn visit_of(site: &Site, request: &Request) -> Result<Arc<Visit>, Refusal> {
    let header = http::header(request, header::AUTHORIZATION).unwrap_or_default();
    let token = VisitToken(header.trim_start_matches("Bearer ").to_owned());
    let visit = lock(&site.visits).get(&token).cloned();
    visit.ok_or((StatusCode::GONE, "That visit is over."))
}

async fn updates(site: &Site, caller: &Caller, request: Request) -> Result<Response, Refusal> {
    let visit = visit_of(site, &request)?;
    let may_compress = http::accepts_gzip(&request);
    let (received, _) = http::read_json(request, site.server.limits).await?;
    Ok(http::json(visit.poll(received, &caller.place).await, may_compress))
}

async fn input(site: &Site, request: Request) -> Result<Response, Refusal> {
    let visit = visit_of(site, &request)?;
    let (inputs, bytes) = http::read_json(request, site.server.limits).await?;
    if !visit.take(inputs, bytes) {
        return Err((StatusCode::TOO_MANY_REQUESTS, "That is too much input."));
    }
    Ok(http::taken())
}
