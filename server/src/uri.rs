//! Between `file:` URIs and paths.
//!
//! The protocol library takes a URI's host for a drive letter, so it cannot name a file on a network share or in WSL.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tower_lsp_server::ls_types::Uri;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// A document that is no file gets a path that no file has.
pub fn path_of(uri: &Uri) -> PathBuf {
    if !uri.scheme().as_str().eq_ignore_ascii_case("file") || uri.path().as_str().is_empty() {
        return uri.as_str().into();
    }
    if cfg!(windows) { windows_path(uri).into() } else { decoded(uri.path().as_str()).into() }
}

pub fn uri_of(path: &Path) -> Option<Uri> {
    let absolute = std::path::absolute(path).ok()?;
    let path = absolute.to_string_lossy();
    let uri = if cfg!(windows) { windows_uri(&path) } else { format!("file://{}", encoded(&path)) };
    uri.parse().ok()
}

/// A path with forward slashes, as a URI spells it.
pub fn encoded(path: &str) -> String {
    utf8_percent_encode(path, ESCAPED).to_string()
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// The letter of the drive that it begins with, and what follows the colon. Editors differ on the letter's case.
fn split_drive(path: &str) -> Option<(char, &str)> {
    match path.as_bytes() {
        [letter, b':', ..] if letter.is_ascii_alphabetic() => Some((letter.to_ascii_uppercase().into(), &path[2..])),
        _ => None,
    }
}

fn windows_path(uri: &Uri) -> String {
    let host = decoded(uri.authority().map_or("", |authority| authority.as_str()));
    let path = decoded(uri.path().as_str()).replace('/', r"\");
    let is_local = host == "localhost" && split_drive(path.trim_start_matches('\\')).is_some();
    // Some editors put a share's host in the path, and some put a drive in the host.
    let joined = if is_local { path } else { host + &path };
    let joined = joined.trim_start_matches('\\');
    match split_drive(joined) {
        Some((drive, rest)) => format!("{drive}:{rest}"),
        None => format!(r"\\{joined}"),
    }
}

fn windows_uri(path: &str) -> String {
    let plain = path.strip_prefix(r"\\?\UNC\").or_else(|| path.strip_prefix(r"\\?\")).unwrap_or(path);
    let plain = plain.trim_start_matches('\\').replace('\\', "/");
    match split_drive(&plain) {
        Some((drive, rest)) => format!("file:///{drive}:{}", encoded(rest)),
        None => format!("file://{}", encoded(&plain)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drives_shares_and_wsl_have_one_path_however_they_are_spelled() {
        let cases: [(&str, &[&str]); 4] = [
            (
                r"C:\a b\é.mlir",
                &[
                    "file:///C:/a%20b/%C3%A9.mlir",
                    "file:///c%3A/a%20b/%C3%A9.mlir",
                    "file://c:/a%20b/%C3%A9.mlir",
                    "file://localhost/C:/a%20b/%C3%A9.mlir",
                ],
            ),
            (
                r"\\host\share\a.td",
                &["file://host/share/a.td", "file:////host/share/a.td", "file://///host/share/a.td"],
            ),
            (r"\\wsl$\Debian\home\a.td", &["file://wsl%24/Debian/home/a.td", "file://wsl$/Debian/home/a.td"]),
            (r"\\wsl.localhost\Debian\home\a.td", &["file://wsl.localhost/Debian/home/a.td"]),
        ];
        for (path, uris) in cases {
            assert_eq!(windows_uri(path), uris[0]);
            for uri in uris {
                assert_eq!(windows_path(&uri.parse().unwrap()), path, "{uri}");
            }
        }
    }

    #[test]
    fn a_verbatim_path_has_the_uri_of_the_plain_one() {
        assert_eq!(windows_uri(r"\\?\C:\a.td"), "file:///C:/a.td");
        assert_eq!(windows_uri(r"\\?\UNC\host\share\a.td"), "file://host/share/a.td");
    }
}
