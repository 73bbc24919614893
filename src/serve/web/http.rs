//! Reading requests and writing responses, whatever they are for.

use std::net::IpAddr;

use http_body_util::{BodyExt, Either, Full, LengthLimitError, Limited};
use hyper::{
    StatusCode,
    body::{Body, Bytes, Incoming},
    header::{self, HeaderName, HeaderValue},
    http::uri::Authority,
};
use serde::de::DeserializeOwned;
use tokio::{sync::mpsc::Receiver, time::timeout};

use super::{Caller, Site, stream::Stream};
use crate::serve::limits::Limits;

pub(super) type Request = hyper::Request<Incoming>;
pub(super) type Response = hyper::Response<Either<Full<Bytes>, Stream>>;
/// A status, and the reason in words that the page can show.
pub(super) type Refusal = (StatusCode, &'static str);

/// The page may load and call only its own server, and no other page may frame it.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) fn whole(kind: &'static str, content: impl Into<Bytes>) -> Response {
    respond(kind, Either::Left(Full::new(content.into())))
}

pub(super) fn events(updates: Receiver<Bytes>, compresses: bool) -> Response {
    let body = Stream::new(updates, compresses);
    let mut response = respond("text/event-stream", Either::Right(body));
    if compresses {
        response.headers_mut().insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    }
    response
}

pub(super) fn accepts_gzip(request: &Request) -> bool {
    let accepted = header(request, header::ACCEPT_ENCODING).unwrap_or_default();
    accepted.split(',').any(|encoding| encoding.trim() == "gzip")
}

/// An answer that says only that the request was taken. Every key gets one, so it is kept short.
pub(super) fn taken() -> Response {
    let mut response = Response::new(Either::Left(Full::default()));
    *response.status_mut() = StatusCode::NO_CONTENT;
    response
}

pub(super) fn refuse((status, reason): Refusal) -> Response {
    let mut response = whole("text/plain; charset=utf-8", reason);
    *response.status_mut() = status;
    response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
    response
}

fn respond(kind: &'static str, body: Either<Full<Bytes>, Stream>) -> Response {
    // Only the page loads anything.
    let policy = if kind.starts_with("text/html") { POLICY } else { "default-src 'none'" };
    let mut response = Response::new(body);
    for (name, value) in [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store, no-transform"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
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
            || site.addresses.contains(&address);
    }
    let bare = |name: &str| name.trim_end_matches(".local").to_owned();
    name == "localhost" || bare(name) == bare(&site.machine_name)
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
