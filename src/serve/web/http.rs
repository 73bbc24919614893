//! Reading requests and writing responses, whatever they are for.

use std::{io::Write, net::IpAddr};

use flate2::{Compression, write::GzEncoder};
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::{
    StatusCode,
    body::{Body, Bytes, Incoming},
    header::{self, HeaderName, HeaderValue},
    http::uri::Authority,
};
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::{Caller, Site};
use crate::{serve::limits::Limits, tui::Address};

pub(super) type Request = hyper::Request<Incoming>;
pub(super) type Response = hyper::Response<Full<Bytes>>;
/// A status, and the reason in words that the page can show.
pub(super) type Refusal = (StatusCode, &'static str);

/// The page may load and call only its own server, and no other page may frame it.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Shorter bodies than this gain nothing by compression.
const SHORTEST_COMPRESSED: usize = 200;

/// Every frame is one of these, so it has few headers.
fn content(kind: &'static str, content: Vec<u8>, may_compress: bool) -> Response {
    let is_worth_it = may_compress && content.len() >= SHORTEST_COMPRESSED;
    let compressed = is_worth_it.then(|| gzip(&content)).flatten();
    let mut response = Response::default();
    set(&mut response, header::CONTENT_TYPE, kind);
    if compressed.is_some() {
        set(&mut response, header::CONTENT_ENCODING, "gzip");
    }
    *response.body_mut() = compressed.unwrap_or(content).into();
    response
}

pub(super) fn json(json: Vec<u8>, may_compress: bool) -> Response {
    content("application/json", json, may_compress)
}

pub(super) fn file(kind: &'static str, text: &str, may_compress: bool) -> Response {
    let mut response = content(kind, text.into(), may_compress);
    set(&mut response, header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    set(&mut response, header::CACHE_CONTROL, "no-store");
    if kind.starts_with("text/html") {
        set(&mut response, header::CONTENT_SECURITY_POLICY, POLICY);
    }
    response
}

fn set(response: &mut Response, name: HeaderName, value: &'static str) {
    response.headers_mut().insert(name, HeaderValue::from_static(value));
}

fn gzip(content: &[u8]) -> Option<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(content).ok()?;
    encoder.finish().ok()
}

pub(super) fn accepts_gzip(request: &Request) -> bool {
    let accepted = header(request, header::ACCEPT_ENCODING).unwrap_or_default();
    accepted.split(',').any(|encoding| encoding.trim() == "gzip")
}

/// An answer that says only that the request was taken. Every key gets one, so it is kept short.
pub(super) fn taken() -> Response {
    let mut response = Response::default();
    *response.status_mut() = StatusCode::NO_CONTENT;
    response
}

pub(super) fn refuse((status, reason): Refusal) -> Response {
    let mut response = file("text/plain; charset=utf-8", reason, false);
    *response.status_mut() = status;
    set(&mut response, header::CONNECTION, "close");
    response
}

pub(super) fn header(request: &Request, name: HeaderName) -> Option<&str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

/// Refuses a request that another site's page has made. Comparing the origin with the host is not
/// enough, since a site can point a name of its own at this machine.
pub(super) fn check_origin(site: &Site, caller: &Caller, request: &Request) -> Result<(), Refusal> {
    let host = header(request, header::HOST).unwrap_or_default();
    let name = host.parse::<Authority>().map(|authority| authority.host().to_lowercase());
    if !name.is_ok_and(|name| is_this_machine(site, caller, &name)) {
        return Err((StatusCode::FORBIDDEN, "Use the address that is on the host's screen."));
    }
    match header(request, header::ORIGIN) {
        Some(origin) if origin.strip_prefix("http://") != Some(host) => {
            Err((StatusCode::FORBIDDEN, "Only the game's own page may ask for that."))
        }
        _ => Ok(()),
    }
}

fn is_this_machine(site: &Site, caller: &Caller, name: &str) -> bool {
    if let Ok(address) = name.trim_matches(['[', ']']).parse::<IpAddr>() {
        return address.is_loopback()
            || caller.called == Some(address)
            || site.addresses.contains(&Address::Ip(address));
    }
    let bare = |name: &str| name.trim_end_matches(".local").to_owned();
    name == "localhost"
        || site.addresses.contains(&Address::Name(name.to_owned()))
        || bare(name) == bare(&site.machine_name)
}

/// Reads a request's JSON, and returns it with its length in bytes.
pub(super) async fn read_json<T: DeserializeOwned>(
    request: Request,
    limits: Limits,
) -> Result<(T, usize), Refusal> {
    const TOO_LARGE: Refusal = (StatusCode::PAYLOAD_TOO_LARGE, "That request is too large.");
    const MALFORMED: Refusal = (StatusCode::BAD_REQUEST, "That request is not understood.");

    let body = request.into_body();
    if body.size_hint().lower() > limits.request_bytes as u64 {
        return Err(TOO_LARGE);
    }
    let bytes = match timeout(
        limits.request_time,
        Limited::new(body, limits.request_bytes).collect(),
    )
    .await
    {
        Ok(Ok(collected)) => collected.to_bytes(),
        Ok(Err(error)) if error.is::<LengthLimitError>() => return Err(TOO_LARGE),
        Ok(Err(_)) => return Err(MALFORMED),
        Err(_) => return Err((StatusCode::REQUEST_TIMEOUT, "That request was too slow.")),
    };
    let value = serde_json::from_slice(&bytes).map_err(|_| MALFORMED)?;
    Ok((value, bytes.len()))
}
